// Tells values that explode or vanish from the ups and downs of healthy training.
//
// A value is compared with those from when the run was a quarter as old. Whatever grows or decays
// as a low power of time, as weights that start at zero, counters and converging losses do, then
// changes by a bounded factor, while a jump or an exponential passes any.
#pragma once

#include <cstddef>
#include <optional>

#include "absl/types/span.h"

namespace tbforge::numerics {

struct Drift {
  size_t onset = 0;    // The first value to leave the earlier level for good.
  size_t extreme = 0;  // The value that lies farthest out.
  float before = 0;
  float after = 0;  // At `extreme`.
};

// `magnitudes` are finite and not negative.
std::optional<Drift> FindExplosion(absl::Span<const float> magnitudes);
std::optional<Drift> FindVanishing(absl::Span<const float> magnitudes);

}  // namespace tbforge::numerics
