// The findings of `diff` and `check`.

#pragma once

#include "report/rule.h"

namespace tbforge::compare {

// A busy machine raises the mean more than the median too, but seldom by this factor.
inline constexpr double kMoreStallsFactor = 1.25;
// A line that grew by less of the peak is not why the peak did.
inline constexpr double kLeastShareOfPeak = 0.01;

// The profiler's cost is estimated for a typical CPU and Python, and the job's may be this much
// slower.
inline constexpr double kOverheadMargin = 3;

extern const Rule kRegression;
extern const Rule kImprovement;
extern const Rule kOpSlower;
extern const Rule kOpFaster;
extern const Rule kLongerStall;
extern const Rule kShorterStall;
extern const Rule kLongerPauses;
extern const Rule kMoreWork;
extern const Rule kLessWork;
extern const Rule kMoreMemory;
extern const Rule kMoreStalls;
extern const Rule kDifferentSteps;
extern const Rule kDifferentProfilers;
extern const Rule kComparedPerBatch;
extern const Rule kTotalsCompared;
extern const Rule kNoChange;
extern const Rule kLimitExceeded;
extern const Rule kLimitUnanswered;
extern const Rule kWithinNoise;

Rules AllRules();

}  // namespace tbforge::compare
