// Finds the steps of one host's timeline, and the time of each op in them:
//
//   step candidates -> links -> each op's candidate -> steps -> op times
#pragma once

#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "base/diagnostics.h"
#include "base/intervals.h"
#include "base/worker_pool.h"
#include "profile/analysis/op_times.h"
#include "profile/analysis/step_windows.h"
#include "profile/analysis/steps.h"
#include "profile/model/timeline.h"
#include "report/trace.h"

namespace tbforge::profile {

struct HostAnalysis {
  bool KnowsWhenDevicesRest() const { return !busy.empty() && !timeline.has_untraced_gpu; }
  // `times` of that device, moved from its own clock to the host's.
  IntervalSet OnHostClock(size_t device, IntervalSet times) const;

  Timeline timeline;  // Its op spans and links are gone, as `times` sums them up.
  Steps steps;
  StepWindows step_times;
  OpTimes times;
  IntervalSet busy;  // When any device worked, on the host's clock. Without one, when any op ran.
};

// The pieces that a stage frees leave holes too small for the tables of the next.
void ReturnHolesIfLarge(const Timeline& timeline);

// `look_at_spans` is called once the steps are known, while the op spans and links are still there.
HostAnalysis AnalyzeHost(
    Timeline recorded, WorkerPool& pool, Diagnostics& diagnostics,
    const std::function<void(const Timeline&, const Steps&)>& look_at_spans = nullptr);

// The stretches of time that the steps in `range` cover, in order and apart from each other. There
// can be several, since step numbers start again with each epoch. InvalidArgument if there is none.
absl::StatusOr<std::vector<Interval>> WindowsOfSteps(const Steps& steps,
                                                     const trace::StepRange& range);

}  // namespace tbforge::profile
