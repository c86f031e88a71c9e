// A step candidate is an event that may turn out to be a step: a marker if the profile has any, or
// else what best stands in for one. attribution.h traces each op back to a candidate, and steps.h
// makes steps of the candidates.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/intervals.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

inline constexpr int32_t kNoCandidate = -1;

struct StepCandidate {
  Interval host;  // Empty if the candidate was found on a device.
  absl::string_view name;
  std::optional<int64_t> number;
  int32_t instance = 0;  // Tells apart functions that have one name.
};

// The time for which a candidate is open on one track.
struct CandidateSpan : Interval {
  int32_t candidate = kNoCandidate;
};

struct StepCandidates {
  enum Kind : uint8_t { kMarkers, kDeviceSteps, kCalls, kGroups, kModuleRuns };

  Kind kind = kMarkers;
  std::vector<StepCandidate> all;                    // In order of time.
  std::vector<std::vector<CandidateSpan>> by_track;  // Each list is in order, and none nests.
  absl::flat_hash_map<int64_t, int32_t> by_group;    // For kGroups, by LaunchId.
};

// Finds the candidates of the first kind, in the order above, that the timeline has. There may be
// none at all.
StepCandidates FindStepCandidates(const Timeline& timeline);

// Stands in where no link leads from the host to the TPUs. It pairs markers in order with the TPUs'
// steps or module runs. Calls give way to module runs.
StepCandidates FallBackToTpuOrder(const Timeline& timeline, StepCandidates candidates);

// A call and its track.
struct Call {
  const Annotation* annotation = nullptr;
  size_t track = 0;
};
// The calls of compiled functions that lie in no other call, in order of time.
std::vector<Call> FindTopLevelCalls(const Timeline& timeline);
bool IsCall(const Annotation& annotation);

}  // namespace tbforge::profile
