#include "analysis/links.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/push_back.h"
#include "base/sort_runs.h"
#include "model/ops.h"

namespace tbforge::profile {
namespace {

// Work reaches a TPU in four hand-overs. Chains and nests that are much longer come only from
// damage, and following them would take quadratic time.
constexpr int kMostHandOvers = 12;
constexpr int kMostHops = 64;

// How many of `items` come before the first that `is_later`. `hint` holds the last answer.
template <typename T>
size_t CountUpTo(const std::vector<T>& items, size_t& hint, auto is_later) {
  constexpr int kLinearTries = 8;
  if (hint == 0 || !is_later(items[hint - 1])) {
    for (int tries = 0; tries < kLinearTries; ++tries, ++hint) {
      if (hint == items.size() || is_later(items[hint])) return hint;
    }
  }
  return hint = std::ranges::partition_point(items, std::not_fn(is_later)) - items.begin();
}

template <typename T>
size_t CountBegun(const std::vector<T>& spans, int64_t time, size_t& hint) {
  return CountUpTo(spans, hint, [time](const T& span) { return span.start > time; });
}

}  // namespace

Lookback::Lookback(const Timeline& timeline, const Candidates& candidates)
    : timeline_(timeline), candidates_(candidates) {
  for (const Track& track : timeline.tracks) {
    track.producers.AppendBlockStarts(block_starts_);
    track.consumers.AppendBlockStarts(block_starts_);
  }
  std::ranges::sort(block_starts_);
}

int64_t Lookback::ForLaunches(const Interval& window) const {
  // A queue runs its kernels in the order of their launches, so its first ones have the least keys.
  uint64_t least_key = UINT64_MAX;
  for (const Track& track : timeline_.tracks) {
    if (track.role == Track::kQueue)
      least_key = std::min(least_key, track.ops.LeastLinkFrom(window.start));
  }
  int64_t start = window.start;
  for (const Track& track : timeline_.tracks) {
    if (least_key != UINT64_MAX && track.launches.has_links())
      start = std::min(start, track.launches.StartOfLink(least_key, window.start));
  }
  return start;
}

// A host runs some dozens of programs ahead of a device at most, with a few links for each. Within
// one step, though, any number of consumers may answer a producer at its start.
int64_t Lookback::ForLinks(int64_t time) const {
  constexpr ptrdiff_t kBlocksBack = 64;
  constexpr ptrdiff_t kCandidatesBack = 2;
  const auto block = std::ranges::lower_bound(block_starts_, time);
  if (block - block_starts_.begin() <= kBlocksBack) return INT64_MIN;
  const std::vector<Interval>& all = candidates_.times;
  const auto candidate = std::ranges::upper_bound(all, time, {}, &Interval::start);
  if (candidate == all.begin()) return *(block - kBlocksBack);
  return std::min(*(block - kBlocksBack),
                  (candidate - std::min(kCandidatesBack, candidate - all.begin()))->start);
}

Links::Links(const Timeline& timeline, const Candidates& candidates, const Lookback& lookback,
             const Interval& window)
    : timeline_(timeline),
      candidates_(candidates),
      consumers_(timeline.tracks.size()),
      open_candidates_(timeline.tracks.size()),
      hints_(timeline.tracks.size()),
      enclosing_tracks_(timeline.devices.size()) {
  const Interval launches = {lookback.ForLaunches(window), window.end};
  const Interval links = {std::min(launches.start, lookback.ForLinks(window.start)), window.end};
  for (size_t track = 0; track < timeline.tracks.size(); ++track) ReadTrack(track, links, launches);
  const auto by_key = [](const Source& a, const Source& b) {
    return std::tie(a.key, a.start) < std::tie(b.key, b.start);
  };
  SortRuns(sources_, by_key);

  for (size_t track = 0; track < timeline.tracks.size(); ++track) {
    if (timeline.tracks[track].device != kHost) continue;
    for (Consumer& consumer : consumers_[track]) {
      if (consumer.end < window.start || Resolve(consumer, 0) < 0 ||
          consumer.end <= candidates.times[consumer.owner].end)
        continue;
      int64_t& reach = reach_.try_emplace(consumer.owner, INT64_MIN).first->second;
      reach = std::max(reach, consumer.end);
    }
  }
}

void Links::ReadTrack(size_t index, const Interval& links, const Interval& launches) {
  const Track& track = timeline_.tracks[index];
  const auto add_source = [&](const Span& span, size_t /*index*/) {
    if (span.link != 0)
      PushBack(sources_, Source{span, span.link, static_cast<uint32_t>(index), kUnresolved});
  };
  if (track.launches.has_links()) track.launches.ForEachIn(launches, add_source);
  track.producers.ForEachIn(links, add_source);
  std::vector<Consumer>& consumers = consumers_[index];
  track.consumers.ForEachIn(links, [&](const Span& span, size_t /*index*/) {
    auto parent = static_cast<uint32_t>(consumers.size() - 1);  // kNone for the first.
    while (parent != kNone && consumers[parent].end <= span.start)
      parent = consumers[parent].parent;
    PushBack(consumers, Consumer{span, span.link, parent});
  });
  open_candidates_[index] = candidates_.by_track[index].In(links);
  if (track.device != kHost && track.ops.empty() &&
      (!consumers.empty() || !open_candidates_[index].empty()))
    enclosing_tracks_[track.device].push_back(static_cast<uint32_t>(index));
}

// A key is mostly used once, and then clocks need not agree on the order. If it is reused, a
// consumer answers its latest use.
Links::Source* Links::Find(uint64_t key, int64_t before, size_t& hint) {
  const size_t after = CountUpTo(sources_, hint, [&](const Source& source) {
    return std::tie(source.key, source.start) > std::tie(key, before);
  });
  const auto has_key = [&](size_t i) { return i < sources_.size() && sources_[i].key == key; };
  if (has_key(after - 1)) return &sources_[after - 1];
  return has_key(after) && !has_key(after + 1) ? &sources_[after] : nullptr;
}

uint32_t Links::ConsumerAt(size_t track, int64_t time, Hint& hint) const {
  const std::vector<Consumer>& consumers = consumers_[track];
  auto at = static_cast<uint32_t>(CountBegun(consumers, time, hint.consumer) - 1);
  for (int hop = 0; at != kNone && hop < kMostHops; ++hop, at = consumers[at].parent) {
    if (consumers[at].end >= time) return at;
  }
  return kNone;
}

int32_t Links::LastBegun(int64_t time) {
  return static_cast<int32_t>(CountBegun(candidates_.times, time, begun_hint_)) - 1;
}

int32_t Links::RunningAt(int64_t time) {
  const int32_t last = LastBegun(time);
  if (last == kNoCandidate || time <= candidates_.times[last].end) return last;
  const auto reach = reach_.find(last);
  return reach != reach_.end() && time <= reach->second ? last : kNoCandidate;
}

int32_t Links::Resolve(Source& source, int depth) {
  if (source.owner != kUnresolved) return source.owner;
  source.owner = kBackground;  // That ends a cycle.
  if (depth > kMostHandOvers) return kBackground;
  Hint& hint = hints_[source.track];
  source.owner = OwnerAt(source.track, source.start, hint, depth + 1);
  if (source.owner != kNoCandidate || IsInConsumer(source.track, source.start, hint))
    return source.owner;
  const int32_t last = LastBegun(source.start);
  return source.owner = last != kNoCandidate && source.start <= candidates_.times[last].end
                            ? last
                            : kNoCandidate;
}

int32_t Links::Resolve(Consumer& consumer, int depth) {
  if (consumer.owner != kUnresolved) return consumer.owner;
  Source* source = Find(consumer.key, consumer.start, source_hint_);
  return consumer.owner = source == nullptr ? kBackground : Resolve(*source, depth);
}

int32_t Links::FindOwnerAt(size_t track, int64_t time, Hint& hint, int depth) {
  std::vector<Consumer>& consumers = consumers_[track];
  std::optional<int32_t> innermost;
  uint32_t at = ConsumerAt(track, time, hint);
  const int64_t next_start =
      hint.consumer < consumers.size() ? consumers[hint.consumer].start : INT64_MAX;
  for (int hop = 0; at != kNone && hop < kMostHops; ++hop, at = consumers[at].parent) {
    if (consumers[at].end < time) continue;
    const int32_t owner = Resolve(consumers[at], depth);
    if (owner >= 0 && hop == 0) {
      hint.owned = {time, std::min(consumers[at].end, next_start - 1)};
      hint.owner = owner;
    }
    if (owner >= 0) return owner;
    if (!innermost) innermost = owner;
  }
  const std::vector<Span>& open = open_candidates_[track];
  const size_t begun = CountBegun(open, time, hint.candidate);
  if (begun > 0 && open[begun - 1].end >= time) return static_cast<int32_t>(open[begun - 1].label);
  return timeline_.tracks[track].works_ahead ? kBackground : innermost.value_or(kNoCandidate);
}

int32_t Links::OwnerOnDevice(size_t track, const Span& op, Hint& hint) {
  const int device = timeline_.tracks[track].device;

  if (Source* launch = op.link == 0 ? nullptr : Find(op.link, op.start, hint.source)) {
    if (const int32_t owner = Resolve(*launch, 0); owner >= 0) return owner;
  }
  int32_t owner = OwnerAt(track, op.start, hint);
  for (const uint32_t other :
       enclosing_tracks_[timeline_.devices[device].helped_device.value_or(device)]) {
    if (owner < 0) owner = OwnerAt(other, op.start, hints_[other]);
  }
  return std::max(owner, kNoCandidate);
}

const Links::Source* Links::SourceOf(size_t track, const Span& op, Hint& hint) {
  if (op.link != 0) return Find(op.link, op.start, hint.source);
  const auto through_consumer = [&](size_t on, Hint& own_hint) -> const Source* {
    const uint32_t at = ConsumerAt(on, op.start, own_hint);
    return at == kNone ? nullptr
                       : Find(consumers_[on][at].key, consumers_[on][at].start, own_hint.source);
  };
  const Source* source = through_consumer(track, hint);
  if (const int device = timeline_.tracks[track].device; device != kHost) {
    for (const uint32_t other : enclosing_tracks_[device]) {
      if (source == nullptr) source = through_consumer(other, hints_[other]);
    }
  }
  return source;
}

const Links::Source& Links::RootOf(const Source& source) {
  const Source* root = &source;
  for (int hop = 0; hop < kMostHandOvers; ++hop) {
    const Source* earlier =
        SourceOf(root->track, {{root->start, root->start}}, hints_[root->track]);
    if (earlier == nullptr || earlier->start > root->start) break;
    root = earlier;
  }
  return *root;
}

}  // namespace tbforge::profile
