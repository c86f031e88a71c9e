// Gives each instant in which no device worked to one cause.
#pragma once

#include <utility>
#include <vector>

#include "profile/analysis/analysis.h"
#include "profile/analysis/user_code.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

struct Stalls {
  UserCode code;
  // When the devices rested, but for waits for them and for the profiler. It spans all of `code`.
  IntervalSet resting;
  // These divide the rest within the steps' periods. An instant goes to the first cause that fits
  // it, and what none fits is `in_python`.
  std::vector<std::pair<pb::StallCause::Kind, IntervalSet>> by_cause;
  IntervalSet in_python;
};

// Only `code` is set if the profile does not tell when the devices rested.
Stalls FindStalls(const HostAnalysis& analysis);

}  // namespace tbforge::profile
