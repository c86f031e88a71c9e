// Arithmetic on counts from input. A result that does not fit becomes kSaturated and stays so.
#pragma once

#include <cstdint>

namespace tbforge::hlo {

// It fits a signed integer too, which is how counts are stored.
inline constexpr uint64_t kSaturated = INT64_MAX;

constexpr uint64_t Plus(uint64_t a, uint64_t b) {
  return a >= kSaturated || b >= kSaturated - a ? kSaturated : a + b;
}

constexpr uint64_t Times(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) || product > kSaturated ? kSaturated : product;
}

// A size from input. A negative one is as unusable as one that is too large.
constexpr uint64_t SizeOrSaturated(int64_t size) {
  return size < 0 ? kSaturated : static_cast<uint64_t>(size);
}

}  // namespace tbforge::hlo
