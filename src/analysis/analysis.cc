#include "analysis/analysis.h"

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "base/heap.h"
#include "model/cause.h"
#include "model/ops.h"

namespace tbforge::profile {
namespace {

// Such as those launched before the profile began, or in a step whose marker was lost.
void NoteStrayDeviceOps(const HostAnalysis& analysis, Diagnostics& diagnostics) {
  if (analysis.steps.steps.empty()) return;
  diagnostics.Note(
      analysis.steps.has_ops
          ? "device events outside every step, which count only in the op, kernel and device tables"
          : "device events that no link ties to a step, so step times are the host's and may cover "
            "only the launch",
      analysis.attribution.stray_device_ops);
}

absl::Status NoSuchSteps(const std::vector<Step>& steps) {
  if (steps.empty()) return absl::InvalidArgumentError("no steps were found, so leave out --steps");
  const auto [low, high] = std::ranges::minmax(steps, {}, &Step::number);
  return absl::InvalidArgumentError(absl::StrCat(
      "--steps selects none of its steps, which run from ", low.number, " to ", high.number));
}

}  // namespace

void ReturnFreeHeapIfLarge(const Timeline& timeline) {
  constexpr int64_t kManyEvents = 5'000'000;  // Below this, it costs more time than it is worth.
  if (timeline.host.event_count() > kManyEvents) ReturnFreeHeap();
}

HostAnalysis AnalyzeHost(Timeline recorded, WorkerPool& pool, Diagnostics& diagnostics) {
  HostAnalysis result = {std::move(recorded)};
  const Timeline& timeline = result.timeline;
  ReturnFreeHeapIfLarge(timeline);
  pool.Run({[&] {
              result.compilings = FindCompiling(timeline);
              result.training_thread = FindTrainingThread(timeline);
            },
            [&] { result.attribution = AttributeOps(timeline, pool); }});
  ReturnFreeHeapIfLarge(timeline);
  IntervalSet compiling;
  for (const Compiling& one : result.compilings) compiling.Add(one.call);
  result.steps = MakeSteps(timeline, result.attribution, compiling);
  MarkOneOffSteps(timeline, result.compilings, result.steps);
  result.code = FindUserCode(timeline, result.training_thread, result.steps);
  result.has_work = std::ranges::any_of(timeline.catalogue.variants, [](const OpVariant& variant) {
    return kDeviceWork.Has(variant.cause);
  });
  NoteStrayDeviceOps(result, diagnostics);
  ReturnFreeHeapIfLarge(timeline);
  return result;
}

absl::StatusOr<std::vector<Interval>> WindowsOfSteps(const Steps& steps,
                                                     const trace::StepRange& range) {
  std::vector<Interval> runs;
  bool is_in_run = false;
  for (size_t i = 0; i < steps.steps.size(); ++i) {
    const Step& step = steps.steps[i];
    const bool is_wanted = range.first <= step.number && step.number <= range.last;
    const bool continues = std::exchange(is_in_run, is_wanted);
    if (!is_wanted) continue;
    if (!continues) runs.emplace_back();
    runs.back().Cover(step.host);
    for (const std::vector<Interval>& extents : steps.device_extents) runs.back().Cover(extents[i]);
  }
  if (runs.empty()) return NoSuchSteps(steps.steps);
  SortOuterFirst(runs);
  std::vector<Interval> windows;
  for (const Interval& run : runs) {
    if (run.empty()) continue;
    if (windows.empty() || run.start > windows.back().end) windows.emplace_back();
    windows.back().Cover(run);
  }
  return windows;
}

}  // namespace tbforge::profile
