// Who waits for whom. Hosts' clocks are never compared: in a collective or barrier all hosts end
// together, so the one that spends least time in them came last.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"
#include "profile/present/capture.h"

namespace tbforge::profile {

// The host that the others waited for in a step. Where hosts exchange nothing, it is the slowest.
const HostStep& LateMember(const JointStep& step);

// Its barriers, and what its collectives took beyond the `least_collective_ps` of any host.
int64_t LeastCollectivePs(const JointStep& step);
inline int64_t WaitPs(const pb::StepTimes& times, int64_t least_collective_ps) {
  return times.barrier_ps() + times.collective_ps() - least_collective_ps;
}

// What the late host spent beyond the median of the others.
struct Lateness {
  double waited_ps = 0;  // By the median of the others.
  double input_ps = 0;
  double python_ps = 0;
  double compute_ps = 0;

  Lateness& operator+=(const Lateness& other);
};
Lateness LatenessOf(const JointStep& step);

// "input", "python", "compute" or "device". The last is compute that is slower for the same FLOPs.
absl::string_view ReasonOf(const Lateness& lateness, const Host& host, const Capture& capture);

}  // namespace tbforge::profile
