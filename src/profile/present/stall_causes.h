// Why the devices rested, by step and over the capture.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "profile/present/capture.h"

namespace tbforge::profile {

struct StepStall {
  const pb::StallCause* cause = nullptr;
  int64_t ps = 0;
};

std::vector<StepStall> StallsOf(const HostStep& step);

// The annotation or function that held the step up longest, if any did.
std::optional<StepStall> LongestCodeStall(const HostStep& step);

// One cause in all steps. A step counts only on the host that the others waited for, since their
// waiting is the same time again.
struct CauseTotal {
  pb::StallCause cause;  // CODE without a name is Python that nothing names.
  double ps = 0;
  int64_t longest_ps = 0;
  int64_t longest_step = 0;
  const Host* longest_host = nullptr;
  int64_t steps = 0;  // Those in which it took a tenth of its longest time, or more.
};

// The costliest comes first. There is none if the profile does not tell when the devices rested.
std::vector<CauseTotal> SumStallCauses(const Capture& capture);

// "decode (data.py:12) in load_batch"
std::string DescribeCode(const pb::StallCause& cause);

}  // namespace tbforge::profile
