// The stretches of an excerpt in which no device worked, each with its cause.
#pragma once

#include <string>
#include <vector>

#include "profile/analysis/stalls.h"

namespace tbforge::profile {

struct DrawnStall : Interval {
  std::string cause;
  std::string location;  // Of the code behind the cause, or empty.
};

// In order of time. Stalls too short to see in `window` are left out.
std::vector<DrawnStall> StallsWithin(const Stalls& stalls, const Interval& window);

}  // namespace tbforge::profile
