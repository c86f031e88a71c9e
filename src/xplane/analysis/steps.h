// Makes steps of roots, and finds when each device worked for each step.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "xplane/analysis/attribution.h"
#include "xplane/analysis/timeline.h"

namespace tbforge::xplane {

inline constexpr int32_t kNoStep = -1;

struct Step {
  int64_t number = 0;
  absl::string_view name;
  Interval host;  // Empty if the step was found on a device.
};

// From a device's first op of a step to its last, on the device's clock.
struct DeviceWork {
  Interval extent;
  int64_t skew_ps = 0;  // To the host's clock.

  Interval OnHostClock() const { return {extent.start + skew_ps, extent.end + skew_ps}; }
};

struct Steps {
  Roots::Kind origin = Roots::kMarkers;
  std::vector<Step> steps;  // In order of time.
  std::vector<int32_t> step_of_root;
  // By device, then step. A dump without accelerators has one entry, for XLA:CPU.
  std::vector<std::vector<DeviceWork>> work;

  int32_t OfRoot(int32_t root) const { return root == kNoRoot ? kNoStep : step_of_root[root]; }
  // The step whose marker or call is open on the host at `time`.
  int32_t OpenAt(int64_t time) const;
};

Steps MakeSteps(const Timeline& timeline, const Attribution& attribution,
                const IntervalSet& compiling);

}  // namespace tbforge::xplane
