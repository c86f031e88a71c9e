#include "analysis/extract/excerpts.h"

#include <algorithm>
#include <optional>

#include "analysis/attribution.h"
#include "analysis/extract/limits.h"
#include "analysis/host_view.h"
#include "analysis/links.h"
#include "analysis/occupancy.h"
#include "base/intervals.h"
#include "model/cause.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/timeline.h"

namespace tbforge::profile {
namespace {

// Merging starts at spans of such a length that `count` of them fill a small part of the window.
int64_t NextMergingLength(int64_t last_ps, const Interval& window, size_t count) {
  constexpr int64_t kSmallPart = 64;
  return std::max(
      {2 * last_ps, window.length() / kSmallPart / static_cast<int64_t>(count + 1), int64_t{1}});
}

// Finds where in a window a stall may be long enough to draw. Such a stall holds a whole slice in
// which no kernel ran, and a busy GPU leaves few of those.
class QuietSlices {
 public:
  explicit QuietSlices(const Interval& window)
      : window_(window),
        slice_ps_(std::max<int64_t>(window.length() / 2 / kPartsOfLeastStall, 1)),
        is_busy_(window.length() / slice_ps_ + 1) {}

  void AddKernel(const Interval& time) {
    if (time.start >= time.end || last_busy_.Contains(time)) return;
    const int64_t first = (time.start - window_.start) / slice_ps_;
    const int64_t end = (time.end - 1 - window_.start) / slice_ps_ + 1;
    std::fill(is_busy_.begin() + first, is_busy_.begin() + end, true);
    last_busy_ = {StartOf(first), StartOf(end)};
  }

  // The quiet slices with their neighbours, in a few stretches.
  std::vector<Interval> Surroundings() const {
    constexpr int64_t kMostStretches = 16;
    std::vector<Interval> stretches;
    for (int64_t i = 0; i < std::ssize(is_busy_); ++i) {
      if (is_busy_[i]) continue;
      const Interval around = Interval{StartOf(i - 1), StartOf(i + 2)}.Within(window_);
      if (stretches.empty() ||
          around.start - stretches.back().end > window_.length() / kMostStretches)
        stretches.emplace_back();
      stretches.back().Cover(around);
    }
    return stretches;
  }

 private:
  int64_t StartOf(int64_t slice) const { return window_.start + slice * slice_ps_; }

  const Interval window_;
  const int64_t slice_ps_;
  std::vector<bool> is_busy_;
  Interval last_busy_;
};

class ExcerptCutter {
 public:
  ExcerptCutter(const HostAnalysis& analysis, size_t most_spans, Excerpt& excerpt)
      : analysis_(analysis),
        timeline_(analysis.timeline),
        window_(excerpt.window),
        most_spans_(most_spans),
        excerpt_(excerpt) {}

  void CutSpans(HostStates& states) {
    QuietSlices quiet(window_);
    for (size_t index = 0; index < timeline_.tracks.size(); ++index) {
      const Track& track = timeline_.tracks[index];
      TrackExcerpt& cut = excerpt_.tracks[index];
      const bool has_kernels =
          track.role == Track::kQueue && !timeline_.devices[track.device].helped_device;
      analysis_.ForEachOp(index, window_, [&](const Span& op, OpSequence sequence) {
        Add(op, cut.ops);
        if (has_kernels && IsWork(timeline_.VariantOf(op), sequence))
          quiet.AddKernel(op.Within(window_));
      });
      track.marks.ForEachIn(window_, [&](const Span& mark, size_t /*index*/) {
        if (IsDrawn(timeline_.LabelOf(mark))) Add(mark, cut.marks);
      });
      track.launches.ForEachIn(
          window_, [&](const Span& launch, size_t /*index*/) { Add(launch, cut.launches); });
    }
    excerpt_.MergeDownTo(most_spans_);
    if (!analysis_.KnowsWhenDevicesRest()) return;
    for (const Interval& stretch : quiet.Surroundings()) FindStalls(stretch, states);
    SortOuterFirst(excerpt_.stalls);
  }

  // A runtime may hand work from thread to thread. Those threads have no spans to point at, so the
  // link is then followed back to its start.
  void FindLaunches(const Lookback& lookback) {
    std::optional<Links> links;
    for (size_t index = 0; index < timeline_.tracks.size(); ++index) {
      if (timeline_.tracks[index].device == kHost) continue;
      const TrackExcerpt& cut = excerpt_.tracks[index];
      const bool is_queue = timeline_.tracks[index].role == Track::kQueue;
      for (const SpanRow& row : (is_queue ? cut.ops : cut.marks).rows()) {
        if (!links) links.emplace(timeline_, analysis_.attribution.candidates, lookback, window_);
        Links::Hint hint;
        for (const DrawnSpan& span : row) {
          const Links::Source* source =
              links->SourceOf(index, {span.source, 0, is_queue ? span.source.link : 0}, hint);
          if (source != nullptr && excerpt_.tracks[source->track].size() == 0)
            source = &links->RootOf(*source);
          if (source != nullptr)
            excerpt_.launches[{index, span.source.start}] = {source->track, source->start};
        }
      }
    }
  }

 private:
  static bool IsWork(const OpVariant& variant, OpSequence sequence) {
    return kDeviceWork.Has(variant.cause) && !variant.is_compiling && !sequence.is_background;
  }

  void FindStalls(const Interval& stretch, HostStates& states) {
    Occupancy occupancy(analysis_, stretch);
    for (size_t index = 0; index < timeline_.tracks.size(); ++index) {
      analysis_.ForEachSelfTime(
          index, stretch, [](const Span& /*op*/, OpSequence /*sequence*/) {},
          [&](uint32_t variant, OpSequence sequence, const Interval& time) {
            occupancy.Add(timeline_.tracks[index], timeline_.catalogue.variants[variant], sequence,
                          time);
          });
    }
    occupancy.Finish();
    occupancy.ExplainRest(stretch, [&](const Interval& time, const HostState& state) {
      if (time.length() > window_.length() / kPartsOfLeastStall)
        excerpt_.stalls.push_back({time, states.Number(state)});
    });
  }

  // The others only repeat what the ops, the launches and the stalls show.
  static bool IsDrawn(const Label& label) {
    return label.kind != Label::kPlain || kLoading.Has(label.cause) ||
           label.cause == Cause::kBarrier;
  }

  void Add(const Span& span, SpanRows& rows) const {
    rows.Add({span.Within(window_), 1, 0, span});
    while (rows.size() > most_spans_ && rows.merged_below_ps() <= window_.length())
      rows.MergeBelow(NextMergingLength(rows.merged_below_ps(), window_, most_spans_));
  }

  const HostAnalysis& analysis_;
  const Timeline& timeline_;
  const Interval window_;
  const size_t most_spans_;
  Excerpt& excerpt_;
};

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
      for (SpanRows* rows : {&track.marks, &track.ops, &track.launches}) rows->MergeBelow(ps);
    }
  }
}

size_t SpansForExcerpt(size_t index, size_t excerpt_count, size_t all_spans) {
  constexpr size_t kLeading = 2;
  constexpr size_t kLeadingShares = 4;
  const size_t shares = excerpt_count + std::min(excerpt_count, kLeading) * (kLeadingShares - 1);
  return all_spans / shares * (index < kLeading ? kLeadingShares : 1);
}

std::vector<Excerpt> CutExcerpts(const HostAnalysis& analysis, HostStates& states,
                                 WorkerPool& pool) {
  std::vector<Excerpt> excerpts;
  for (const ChosenStep& chosen : ChooseSteps(analysis))
    excerpts.push_back({chosen, std::vector<TrackExcerpt>(analysis.timeline.tracks.size())});
  const Lookback lookback(analysis.timeline, analysis.attribution.candidates);
  pool.ForEach(excerpts.size(), [&](size_t i) {
    ExcerptCutter cutter(analysis, SpansForExcerpt(i, excerpts.size(), kMostExtractSpans),
                         excerpts[i]);
    cutter.CutSpans(states);
    cutter.FindLaunches(lookback);
  });
  return excerpts;
}

}  // namespace tbforge::profile
