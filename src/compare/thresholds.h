// Every threshold that decides whether a change counts. docs/compare.md states them for users.
#pragma once

#include <algorithm>

namespace tbforge::compare {

// What a change must exceed to be significant, besides the noise.
struct Threshold {
  double factor = 1;  // The larger value over the smaller.
  double floor = 0;   // Their difference.
};

// The noise is this many standard errors. Neighbouring steps share the machine's state, so a long
// capture is little surer than a short one, and only so many of its steps count as independent.
inline constexpr double kStandardErrors = 3;
inline constexpr size_t kMostIndependentSamples = 10;

// Medians differ if their steps' ranks lie this many standard deviations apart, which chance does
// once in a hundred, or if all steps of one side are longer than all of the other.
inline constexpr double kRankDeviations = 2.33;

// A program has changed if its FLOPs or bytes per step have by this factor.
inline constexpr double kWorkFactor = 1.01;
// A change to one program must also be this share of what the largest has. Only so many get a
// finding.
inline constexpr double kWorkShareOfLargest = 0.01;
inline constexpr size_t kMostProgramFindings = 5;

// These are for figures, by their unit.
inline constexpr Threshold kTimeThreshold = {.factor = 1.05, .floor = 5};
inline constexpr Threshold kMemoryThreshold = {.factor = 1.02, .floor = 1 << 20};
inline constexpr Threshold kPercentThreshold = {.floor = 5};
inline constexpr Threshold kRateThreshold = {.factor = 1.05};

// A threshold for something within a step, whose floor grows with the step.
struct StepThreshold {
  double factor = 1;
  double floor_us = 0;
  double share_of_step = 0;

  Threshold For(double step_us) const {
    return {factor, std::max(floor_us, share_of_step * step_us)};
  }
};
inline constexpr StepThreshold kBreakdownThreshold = {1.1, 5, 0.03};
// The time of a Python function has no known spread, so its threshold is wide.
inline constexpr StepThreshold kStallThreshold = {1.5, 200, 0.05};
// The factors for ops are upper bounds. On a steady machine the factor is the drift of the median
// op to the power kWorstOverMedianDrift, but at least kLeastOpFactor.
inline constexpr StepThreshold kDeviceOpThreshold = {1.25, 5, 0.005};
inline constexpr StepThreshold kHostOpThreshold = {1.8, 50, 0.03};
inline constexpr double kLeastOpFactor = 1.1;
inline constexpr double kWorstOverMedianDrift = 15;

// Two ops may be one op under a new number if their times lie within this factor.
inline constexpr double kSameOpFactor = 1.25;
// Stalls are reported if the mean step grows by this factor more than the median explains.
inline constexpr double kMoreStallsFactor = 1.25;
inline constexpr double kDefaultRegressionPercent = 10;

}  // namespace tbforge::compare
