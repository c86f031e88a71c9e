// Chooses the steps of a host that its timeline extract shows. A host is read before the findings
// are known, so it keeps the steps that they can be about.
#pragma once

#include <cstdint>
#include <vector>

#include "profile/analysis/steps.h"

namespace tbforge::profile {

struct ChosenStep {
  int32_t step = kNoStep;  // kNoStep stands for all of a profile that has no steps.
  Interval turn;           // From the end of the step before to the end of this one.
  Interval window;         // The turn, and the step's launch unless that came much earlier.
};

// At most kMostExcerpts, the most wanted first: the median, the slowest, the middle one, on which
// all hosts agree, those that compiled or lost events, and then the next slowest.
std::vector<ChosenStep> ChooseSteps(const Timeline& timeline, const Steps& steps);

}  // namespace tbforge::profile
