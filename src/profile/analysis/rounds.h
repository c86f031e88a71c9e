// Without markers, a step is one round of the calls that a training loop makes again and again.

#pragma once

#include "profile/analysis/steps.h"

namespace tbforge::profile {

// Work with a backward pass is training, and is preferred by this factor to work without one.
inline constexpr double kTrainingBonus = 10;

// Fills `steps.steps` and `steps.step_of_candidate`. The candidates must be calls.
void InferRounds(const Timeline& timeline, const Attribution& attribution,
                 const IntervalSet& compiling, Steps& steps);

}  // namespace tbforge::profile
