#include "profile/extract/excerpts.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "profile/extract/limits.h"

namespace tbforge::profile {
namespace {

// Merging starts at spans of such a length that `count` of them fill a small part of the window.
int64_t NextMergingLength(int64_t last_ps, const Interval& window, size_t count) {
  constexpr int64_t kSmallPart = 64;
  return std::max(
      {2 * last_ps, window.length() / kSmallPart / static_cast<int64_t>(count + 1), int64_t{1}});
}

// Fills the rows of one kind of one track, in every excerpt.
class RowFiller {
 public:
  RowFiller(std::vector<Excerpt>& excerpts, size_t track, SpanRows TrackExcerpt::* kind,
            size_t most_spans)
      : most_spans_(most_spans) {
    for (Excerpt& excerpt : excerpts)
      targets_.push_back({excerpt.window, &(excerpt.tracks[track].*kind)});
    std::ranges::sort(targets_, kOuterFirst, &Target::window);
  }

  // The offset of an op's clock wavers by nanoseconds, which would undo the nesting. So an excerpt
  // keeps the offset of its first span.
  void Add(const DrawnSpan& span, int64_t clock_offset_ps = 0) {
    const Interval time = {span.start + clock_offset_ps, span.end + clock_offset_ps};
    while (passed_ < targets_.size() && targets_[passed_].window.end <= time.start) ++passed_;
    for (size_t i = passed_; i < targets_.size() && targets_[i].window.start < time.end; ++i) {
      if (time.start < targets_[i].window.end) AddTo(targets_[i], span, clock_offset_ps);
    }
  }

 private:
  struct Target {
    Interval window;
    SpanRows* rows = nullptr;
    std::optional<int64_t> clock_offset_ps;
  };

  void AddTo(Target& target, DrawnSpan span, int64_t clock_offset_ps) const {
    const auto& [start, end] = target.window;
    if (!target.clock_offset_ps) target.clock_offset_ps = clock_offset_ps;
    span.start = std::clamp(span.start + *target.clock_offset_ps, start, end);
    span.end = std::clamp(span.end + *target.clock_offset_ps, span.start, end);
    SpanRows& rows = *target.rows;
    rows.Add(span);
    while (rows.size() > most_spans_ && rows.merged_below_ps() <= target.window.length()) {
      rows.MergeBelow(NextMergingLength(rows.merged_below_ps(), target.window, most_spans_));
    }
  }

  std::vector<Target> targets_;
  size_t passed_ = 0;
  size_t most_spans_;
};

size_t CountSpans(const Track& track) {
  size_t count = track.annotations.size() + track.launching.parts().size();
  for (const PackedOps& piece : track.ops) count += piece.size();
  return count;
}

void CutOps(const Track& track, RowFiller filler) {
  for (const PackedOps& piece : track.ops) {
    if (track.role == TrackRole::kGpuStream) {
      piece.ForEach<KernelSpan>([&](const KernelSpan& op) {
        const bool is_linked = op.launch_id != LaunchId::kNone && !LaunchId::IsGroup(op.launch_id);
        filler.Add({op, 1, 0, nullptr, op.variant, is_linked ? KeyOfLaunch(op.launch_id) : 0});
      });
    } else if (track.role == TrackRole::kTpuOps || track.role == TrackRole::kTpuAsyncOps) {
      piece.ForEach<TpuOpSpan>([&](const TpuOpSpan& op) {
        filler.Add({op, 1, 0, nullptr, op.variant}, op.clock_offset_ns * 1000);
      });
    } else {
      piece.ForEach<OpSpan>([&](const OpSpan& op) { filler.Add({op, 1, 0, nullptr, op.variant}); });
    }
  }
}

void CutAnnotations(const Track& track, RowFiller filler) {
  // A program that runs on a device is the consumer of its launch.
  auto consumer = track.device == kHost ? track.consumers.end() : track.consumers.begin();
  for (const Annotation& event : track.annotations) {
    while (consumer != track.consumers.end() && consumer->start < event.start) ++consumer;
    const bool is_linked = consumer != track.consumers.end() && consumer->start == event.start;
    filler.Add({event, 1, 0, &event, kNoVariant, is_linked ? consumer->key : 0});
  }
}

// The innermost consumer that is open at `time`, among the last few that began.
const Consumer* ConsumerAround(const Track& track, int64_t time) {
  constexpr int kMostLooks = 16;
  auto at = std::ranges::upper_bound(track.consumers, time, {}, &Interval::start);
  for (int look = 0; look < kMostLooks && at != track.consumers.begin(); ++look) {
    if ((--at)->end >= time) return &*at;
  }
  return nullptr;
}

using PlacesByKey = absl::flat_hash_map<uint64_t, LaunchPlace>;

// Fills in the place of each key that has a producer within `time`.
void FindProducers(const Timeline& timeline, const Interval& time, PlacesByKey& places) {
  for (size_t i = 0; i < timeline.tracks.size() && !places.empty(); ++i) {
    const std::vector<Producer>& producers = timeline.tracks[i].producers;
    auto at = std::ranges::lower_bound(producers, time.start, {}, &Producer::time);
    for (; at != producers.end() && at->time <= time.end; ++at) {
      if (const auto found = places.find(at->key); found != places.end())
        found->second = {i, at->time};
    }
  }
  absl::erase_if(places, [](const auto& entry) { return entry.second.track == SIZE_MAX; });
}

// A TPU's runtime hands a program from thread to thread. Those threads have no spans to point at,
// so the link is followed back to one that has.
void FindLaunches(const Timeline& timeline, const Interval& time, Excerpt& excerpt) {
  constexpr int kMostHandOvers = 6;
  constexpr LaunchPlace kUnknown = {SIZE_MAX};
  absl::flat_hash_map<uint64_t, uint64_t> pending;  // From a span's key to the one that is sought.
  for (const TrackExcerpt& track : excerpt.tracks) {
    for (const SpanRows* rows : {&track.annotations, &track.ops}) {
      for (const SpanRow& row : rows->rows()) {
        for (const DrawnSpan& span : row) pending[span.launch_key] = span.launch_key;
      }
    }
  }
  pending.erase(0);
  for (int round = 0; round < kMostHandOvers && !pending.empty(); ++round) {
    PlacesByKey places;
    for (const auto& [own, sought] : pending) places[sought] = kUnknown;
    FindProducers(timeline, time, places);
    for (const auto& [own, sought] : std::exchange(pending, {})) {
      const auto found = places.find(sought);
      if (found == places.end()) continue;
      const LaunchPlace& place = found->second;
      if (CountSpans(timeline.tracks[place.track]) > 0) {
        excerpt.launches[own] = place;
      } else if (const Consumer* consumer =
                     ConsumerAround(timeline.tracks[place.track], place.time)) {
        pending[own] = consumer->key;
      }
    }
  }
}

}  // namespace

void Excerpt::MergeDownTo(size_t count) {
  const auto size = [&] {
    size_t sum = 0;
    for (const TrackExcerpt& track : tracks) sum += track.size();
    return sum;
  };
  for (int64_t ps = 0; size() > count && ps <= window.length();) {
    ps = NextMergingLength(ps, window, count);
    for (TrackExcerpt& track : tracks) {
      for (SpanRows* rows : {&track.annotations, &track.ops, &track.launches}) rows->MergeBelow(ps);
    }
  }
}

size_t SpansForExcerpt(size_t index, size_t excerpt_count, size_t all_spans) {
  constexpr size_t kLeading = 2;
  constexpr size_t kLeadingShares = 4;
  const size_t shares = excerpt_count + std::min(excerpt_count, kLeading) * (kLeadingShares - 1);
  return all_spans / shares * (index < kLeading ? kLeadingShares : 1);
}

std::vector<Excerpt> CutExcerpts(const Timeline& timeline, const Steps& steps, WorkerPool& pool) {
  std::vector<Excerpt> excerpts;
  for (const ChosenStep& chosen : ChooseSteps(timeline, steps)) {
    excerpts.push_back({chosen, std::vector<TrackExcerpt>(timeline.tracks.size())});
  }
  size_t all_spans = 1;
  for (const Track& track : timeline.tracks) all_spans += CountSpans(track);
  pool.ForEach(timeline.tracks.size(), [&](size_t i) {
    // A track may hold a few times its share until the excerpt is merged as a whole.
    constexpr size_t kLeastSpans = 1024;
    const Track& track = timeline.tracks[i];
    const size_t most = kLeastSpans + 2 * kMostExtractSpans * CountSpans(track) / all_spans;
    CutOps(track, RowFiller(excerpts, i, &TrackExcerpt::ops, most));
    CutAnnotations(track, RowFiller(excerpts, i, &TrackExcerpt::annotations, most));
    RowFiller launches(excerpts, i, &TrackExcerpt::launches, most);
    for (const Interval& launch : track.launching.parts()) launches.Add({launch});
  });
  pool.ForEach(excerpts.size(), [&](size_t i) {
    Excerpt& excerpt = excerpts[i];
    excerpt.MergeDownTo(SpansForExcerpt(i, excerpts.size(), kMostExtractSpans));
    Interval launching = excerpt.window;
    if (excerpt.step != kNoStep) launching.Cover(steps.steps[excerpt.step].host);
    FindLaunches(timeline, launching, excerpt);
  });
  return excerpts;
}

}  // namespace tbforge::profile
