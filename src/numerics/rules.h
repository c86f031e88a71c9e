// The findings about tensors. What to do about a NaN is in the Recorder's words.

#pragma once

#include "report/rule.h"

namespace tbforge::numerics {

extern const Rule kFirstNonFinite;
extern const Rule kInfiniteResult;
extern const Rule kOverflowedNorm;
extern const Rule kExplodingValues;
extern const Rule kVanishingValues;
extern const Rule kNonFiniteUnknown;

Rules AllRules();

}  // namespace tbforge::numerics
