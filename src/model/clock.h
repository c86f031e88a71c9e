#pragma once

#include <cmath>

namespace tbforge::profile {

// Whether a traced step is so far from what `record` timed that a reader should be told both. Two
// timings of one loop differ by less.
inline bool DiffersFromClock(double traced, double timed) {
  constexpr double kLeastDifference = 0.02;
  return std::abs(traced - timed) > kLeastDifference * timed;
}

}  // namespace tbforge::profile
