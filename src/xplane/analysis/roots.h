// Roots are the candidates for steps: markers if there are any, else what best stands in for them.
// attribution.h traces ops back to roots, and steps.h makes steps of them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "xplane/analysis/timeline.h"

namespace tbforge::xplane {

struct Root {
  Interval host;  // Empty if the root was found on a device.
  absl::string_view name;
  std::optional<int64_t> number;
};

// Where a root shows on one track.
struct RootSpan : Interval {
  int32_t root = kNoRoot;
};

struct Roots {
  enum Kind : uint8_t { kMarkers, kDeviceSteps, kCalls, kGroups, kModuleRuns };

  Kind kind = kMarkers;
  std::vector<Root> roots;                         // In order of time.
  std::vector<std::vector<RootSpan>> by_track;     // Each in order, without nesting.
  absl::flat_hash_map<int64_t, int32_t> by_group;  // For kGroups, by GpuLink.
};

// The first of the kinds, in the order above, that the dump has. There may be no roots at all.
Roots FindRoots(const Timeline& timeline);

// For when no link leads from the host to the TPUs. Markers are paired in order with the TPUs'
// steps or module runs; calls give way to module runs.
Roots FallBackToTpuOrder(const Timeline& timeline, Roots roots);

// A call and its track.
struct Call {
  const Annotation* annotation = nullptr;
  size_t track = 0;
};

// Calls of tf.functions, jitted functions and sessions that lie in no other call, in order of time.
std::vector<Call> FindTopLevelCalls(const Timeline& timeline);

bool IsCall(const Annotation& annotation);

// Whether the track is one of tf.data's threads, which work ahead of the steps.
bool IsInputThread(const Track& track);

}  // namespace tbforge::xplane
