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
  Interval host;  // Empty if the step was found on a device.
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
  // By device, then step. A dump without accelerators has one entry, for XLA:CPU.
  std::vector<std::vector<DeviceWork>> work;

  int32_t OfCandidate(int32_t candidate) const {
    return candidate == kNoCandidate ? kNoStep : step_of_candidate[candidate];
  }
  // The step whose marker or call is open on the host at `time`.
  int32_t OpenAt(int64_t time) const;
};

Steps MakeSteps(const Timeline& timeline, const Attribution& attribution,
                const IntervalSet& compiling);

}  // namespace tbforge::profile
