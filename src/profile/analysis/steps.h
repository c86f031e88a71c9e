// Makes steps of candidates, and finds when each device worked for each step.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "profile/analysis/attribution.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

inline constexpr int32_t kNoStep = -1;

struct Step {
  int64_t number = 0;
  absl::string_view name;
  Interval host;            // Empty if the step was found on a device.
  bool is_complete = true;  // The profile has all its events.
  int64_t device_op_count = 0;
};

// From a device's first op of a step to its last, on the device's clock.
struct DeviceWork {
  Interval extent;
  int64_t clock_offset_ps = 0;  // To the host's clock.

  Interval OnHostClock() const {
    return {extent.start + clock_offset_ps, extent.end + clock_offset_ps};
  }
};

struct Steps {
  StepCandidates::Kind origin = StepCandidates::kMarkers;
  std::vector<Step> steps;  // In order of time.
  std::vector<int32_t> step_of_candidate;
  // Of the steps that take most time: training, not the validation in between.
  absl::string_view main_name;
  bool is_truncated = false;  // The profiler stopped recording before the profile ended.
  // By device, then step. Without accelerators, XLA's virtual CPUs are the devices.
  std::vector<std::vector<DeviceWork>> work;

  int32_t OfCandidate(int32_t candidate) const {
    return candidate == kNoCandidate ? kNoStep : step_of_candidate[candidate];
  }
  // Only these steps feed figures and findings.
  bool Counts(int32_t step) const {
    return step != kNoStep && steps[step].is_complete && steps[step].name == main_name;
  }
  // Whether the candidate is work of another kind than the main steps, such as validation.
  bool IsAside(int32_t candidate) const {
    const int32_t step = OfCandidate(candidate);
    return candidate != kNoCandidate && (step == kNoStep || steps[step].name != main_name);
  }

  // The step whose marker or call is open on the host at `time`.
  int32_t OpenAt(int64_t time) const;
};

Steps MakeSteps(const Timeline& timeline, const Attribution& attribution,
                const IntervalSet& compiling);

}  // namespace tbforge::profile
