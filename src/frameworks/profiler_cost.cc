#include "frameworks/profiler_cost.h"

#include <cstddef>
#include <optional>
#include <utility>

namespace tbforge::profile {

namespace {

// The Python that runs within a compiled function's call is a callback, unless the call traces.
IntervalSet RunningPrograms(const Timeline& timeline, const Track& thread) {
  const IntervalSet tracing = TimeOf(thread.marks, kAllTime, [&](const Span& mark) {
    return timeline.LabelOf(mark).kind == Label::kTracing ||
           timeline.LabelOf(mark).kind == Label::kCompilation;
  });
  return TimeOf(thread.marks, kAllTime, [&](const Span& mark) {
    return IsCall(timeline.LabelOf(mark)) && tracing.LengthWithin(mark) == 0;
  });
}

}  // namespace

void ProfilerCost::Mark(Timeline& timeline) && {
  // A library's densest code runs two to three times as long under a tracer.
  constexpr int64_t kMostCostPs = kStretchPs / 5 * 3;
  // A stretch with less has only a call or two, which is not worth a mark.
  constexpr int64_t kLeastCostPs = 3'000'000;
  Close();
  const std::optional<size_t> thread =
      stretches_.empty() ? std::nullopt : FindTrainingThread(timeline);
  if (!thread) return;
  std::ranges::stable_sort(stretches_, {}, &Stretch::begin);
  const auto label = static_cast<uint32_t>(timeline.labels.size());
  timeline.labels.push_back({.cause = Cause::kProfiler});
  const IntervalSet running = RunningPrograms(timeline, timeline.tracks[*thread]);
  std::vector<Span> marks;
  for (auto next = stretches_.begin(); next != stretches_.end();) {
    Stretch all = *next;
    for (++next; next != stretches_.end() && next->begin == all.begin; ++next) {
      all.first_event = std::min(all.first_event, next->first_event);
      all.cost_ps += next->cost_ps;
    }
    // It lies after the first event, so that it never hides the end of a wait.
    if (all.cost_ps >= kLeastCostPs &&
        running.LengthWithin({all.first_event, all.first_event + 1}) == 0)
      marks.push_back(
          {{all.first_event, all.first_event + std::min(all.cost_ps, kMostCostPs)}, label});
  }
  stretches_ = {};
  timeline.tracks[*thread].marks.Add(std::move(marks));
}

}  // namespace tbforge::profile
