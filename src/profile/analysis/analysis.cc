#include "profile/analysis/analysis.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "base/heap.h"
#include "base/units.h"
#include "profile/analysis/attribution.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

template <typename Filter>
IntervalSet TimeOfAnnotations(const Timeline& timeline, Filter is_wanted) {
  std::vector<Interval> intervals;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& annotation : track.annotations) {
      if (is_wanted(annotation.kind)) intervals.push_back(annotation);
    }
  }
  return UnionOf(std::move(intervals));
}

// Such as those launched before the profile began, or in a step whose marker was lost.
void CountStrayDeviceOps(const Timeline& timeline, const Attribution& attribution,
                         const Steps& steps, Diagnostics& diagnostics) {
  int64_t strays = 0;
  int64_t placed = 0;
  for (size_t i = 0; i < timeline.tracks.size() && !steps.steps.empty(); ++i) {
    const TrackRole role = timeline.tracks[i].role;
    if (role != TrackRole::kGpuStream && role != TrackRole::kTpuOps) continue;
    for (const OpSequence& sequence : attribution.by_track[i]) {
      (steps.OfCandidate(sequence.candidate) == kNoStep ? strays : placed) += sequence.op_count;
    }
  }
  diagnostics.Note(placed > 0 ? "device events outside every step, which count only in the op, "
                                "kernel and device tables"
                              : "device events that no link ties to a step, so step times are the "
                                "host's and may cover only the launch",
                   strays);
}

// A host that never waits can end each marker further ahead of the devices than the one before.
void NoteGrowingLag(const Timeline& timeline, const Steps& steps, Diagnostics& diagnostics) {
  if (!timeline.markers_are_steps || steps.steps.size() < kFewestStepsToCompare) return;
  for (const std::vector<DeviceWork>& device : steps.work) {
    bool is_growing = true;
    for (size_t i = 1; i < device.size() && is_growing; ++i) {
      is_growing = !device[i - 1].extent.empty() && !device[i].extent.empty() &&
                   static_cast<double>(device[i].extent.end - device[i - 1].extent.end) >
                       kGrowingLagFactor * static_cast<double>(steps.steps[i].host.end -
                                                               steps.steps[i - 1].host.end);
    }
    if (!is_growing) continue;
    const double period_ps =
        static_cast<double>(device.back().extent.end - device.front().extent.end) /
        static_cast<double>(device.size() - 1);
    return diagnostics.Note(absl::StrCat("the GPU falls further behind in every step and needs ",
                                         HumanPs(period_ps),
                                         " for one, so the step times, which are the host's, are "
                                         "too short; synchronise before each profiler.step()"));
  }
}

// A loader's stages hold up training only on a thread that also runs the steps.
IntervalSet WaitsForLoader(const Timeline& timeline) {
  std::vector<Interval> waits;
  for (const Track& track : timeline.tracks) {
    if (std::ranges::none_of(track.annotations, [](const Annotation& event) {
          return event.kind == Annotation::kMarker || event.kind == Annotation::kModuleRun ||
                 IsCall(event);
        }))
      continue;
    for (const Annotation& event : track.annotations) {
      if (event.kind == Annotation::kInputStage) waits.push_back(event);
    }
  }
  return UnionOf(std::move(waits));
}

IntervalSet BusyTime(const HostAnalysis& analysis) {
  std::vector<IntervalSet> sets;
  for (size_t i = 0; i < analysis.times.devices.size(); ++i) {
    const Timeline& timeline = analysis.timeline;
    if (!timeline.devices.empty() && timeline.devices[i].helped_device) continue;
    IntervalSet own;
    for (const Activity activity : {Activity::kCompute, Activity::kCollective, Activity::kCopy})
      own.Unite(analysis.times.devices[i][activity]);
    sets.push_back(analysis.OnHostClock(i, std::move(own)));
  }
  if (analysis.timeline.devices.empty()) {
    for (const Activity activity :
         {Activity::kCompute, Activity::kCollective, Activity::kHostCompute, Activity::kProgramRun})
      sets.push_back(analysis.times.host[activity]);
  }
  return UniteAll(std::move(sets));
}

absl::Status NoSuchSteps(const std::vector<Step>& steps) {
  std::string reason = "no steps were found, so leave out --steps";
  if (!steps.empty()) {
    const auto [low, high] = std::ranges::minmax(steps, {}, &Step::number);
    reason = absl::StrCat("--steps selects none of its steps, which run from ", low.number, " to ",
                          high.number);
  }
  return absl::InvalidArgumentError(reason);
}

}  // namespace

void ReturnHolesIfLarge(const Timeline& timeline) {
  constexpr int64_t kManyEvents = 10'000'000;
  constexpr size_t kManyOps = 50'000;
  if (timeline.event_count > kManyEvents || timeline.catalogue.ops.size() > kManyOps)
    ReturnFreeHeap();
}

IntervalSet HostAnalysis::OnHostClock(size_t device, IntervalSet times) const {
  const auto first = std::ranges::find_if(
      steps.work[device], [](const DeviceWork& work) { return !work.extent.empty(); });
  if (first != steps.work[device].end()) times.Shift(first->clock_offset_ps);
  return times;
}

HostAnalysis AnalyzeHost(Timeline recorded, WorkerPool& pool, Diagnostics& diagnostics,
                         const std::function<void(const Timeline&, const Steps&)>& look_at_spans) {
  HostAnalysis result = {std::move(recorded)};
  Timeline& timeline = result.timeline;
  ReturnHolesIfLarge(timeline);
  Attribution attribution = AttributeOps(timeline, pool);

  const IntervalSet compiling = TimeOfAnnotations(timeline, [](Annotation::Kind kind) {
    return kind == Annotation::kCompilation || kind == Annotation::kLowering;
  });
  result.steps = MakeSteps(timeline, attribution, compiling);
  NoteGrowingLag(timeline, result.steps, diagnostics);
  result.step_times = FindStepWindows(timeline, result.steps);
  CountStrayDeviceOps(timeline, attribution, result.steps, diagnostics);
  if (look_at_spans) look_at_spans(timeline, result.steps);
  for (Track& track : timeline.tracks) {
    track.producers = std::vector<Producer>();
    track.consumers = std::vector<Consumer>();
  }
  result.times = TimeOps(timeline, attribution, result.steps, pool);
  IntervalSet cpu_runs = std::exchange(attribution, {}).cpu_runs;
  ReturnHolesIfLarge(timeline);

  // These are no ops, but take part in a step's breakdown.
  Activities& host = result.times.host;
  host[Activity::kCompile].Unite(compiling);
  host[Activity::kProgramRun].Unite(std::move(cpu_runs));
  host[Activity::kInputWait].Unite(TimeOfAnnotations(
      timeline, [](Annotation::Kind kind) { return kind == Annotation::kInputWait; }));
  host[Activity::kInputWait].Unite(WaitsForLoader(timeline));
  result.busy = BusyTime(result);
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
    for (const std::vector<DeviceWork>& device : steps.work) {
      if (!device[i].extent.empty()) runs.back().Cover(device[i].OnHostClock());
    }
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
