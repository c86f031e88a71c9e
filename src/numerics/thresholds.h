// Every threshold that decides whether tensors get a finding. rules.cc states them for users.
#pragma once

#include <cstddef>

namespace tbforge::numerics {

// A tensor explodes if it grows by the factor to at least the value.
inline constexpr float kExplosionFactor = 100;
inline constexpr float kLeastExplodedValue = 100;

// A tensor vanishes if it falls by the factor, which is four decades give or take noise. It must
// also end below the value, or else fall within that many executions.
inline constexpr float kVanishingFactor = 1e-4F * 1.1F;
inline constexpr float kVanishedValue = 1e-8F;
inline constexpr size_t kSuddenExecutions = 20;

// Below this ratio of its largest to its smallest value, a tensor can do neither.
inline constexpr float kLeastDriftRatio = kExplosionFactor;

// Inputs whose magnitudes stay below this are too small to have overflowed the norm of a result.
inline constexpr float kOrdinaryMagnitude = 1e9F;

}  // namespace tbforge::numerics
