// The figures that a query can select, filter and sort by.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "absl/strings/string_view.h"

namespace tbforge::cost_graph {

// What -select names. The first kMeasureCount are measures: numbers that add up.
enum Field : uint8_t {
  kBytes,
  kPeakBytes,
  kResidualBytes,
  kOutputBytes,
  kMicros,
  kAcceleratorMicros,
  kCpuMicros,
  kParams,
  kFloatOps,
  kOccurrence,
  kDevice,
  kOpTypes,
  kInputShapes,
  kTensorValue,
  kInstruction,
};

inline constexpr size_t kMeasureCount = kOccurrence + 1;
inline constexpr size_t kFieldCount = kInstruction + 1;

inline constexpr std::array<absl::string_view, kFieldCount> kFieldNames = {
    "bytes",        "peak_bytes",         "residual_bytes", "output_bytes",
    "micros",       "accelerator_micros", "cpu_micros",     "params",
    "float_ops",    "occurrence",         "device",         "op_types",
    "input_shapes", "tensor_value",       "instruction"};

inline constexpr std::array<Field, kMeasureCount> kMeasures = {
    kBytes,     kPeakBytes, kResidualBytes, kOutputBytes, kMicros, kAcceleratorMicros,
    kCpuMicros, kParams,    kFloatOps,      kOccurrence};

constexpr bool IsBytes(Field field) { return field <= kOutputBytes; }
constexpr bool IsTime(Field field) { return field >= kMicros && field <= kCpuMicros; }

// Figures come from input, so their arithmetic stops at the ends of the range.
constexpr int64_t ClampedSum(int64_t a, int64_t b) {
  using Limits = std::numeric_limits<int64_t>;
  int64_t sum = 0;
  if (!__builtin_add_overflow(a, b, &sum)) return sum;
  return a < 0 ? Limits::min() : Limits::max();
}

constexpr int64_t ClampedProduct(int64_t a, int64_t b) {
  using Limits = std::numeric_limits<int64_t>;
  int64_t product = 0;
  if (!__builtin_mul_overflow(a, b, &product)) return product;
  return (a < 0) != (b < 0) ? Limits::min() : Limits::max();
}

// The nearest count to a value that is not negative. NaN gives 0.
constexpr int64_t ClampedCount(double value) {
  if (value >= 9e18) return std::numeric_limits<int64_t>::max();
  if (!(value > 0)) return 0;
  const auto whole = static_cast<int64_t>(value);
  return value - static_cast<double>(whole) < 0.5 ? whole : whole + 1;
}

// One value per measure. Times are in the ticks of the cost graph; kOccurrence counts runs.
class Cost {
 public:
  int64_t operator[](Field measure) const { return values_[measure]; }
  int64_t& operator[](Field measure) { return values_[measure]; }

  void Add(Field measure, int64_t amount) {
    values_[measure] = ClampedSum(values_[measure], amount);
  }

  // `side` is kCpuMicros or kAcceleratorMicros, and kMicros is their sum.
  void AddTime(Field side, int64_t ticks) {
    Add(side, ticks);
    Add(kMicros, ticks);
  }

  Cost& operator+=(const Cost& other) {
    for (const Field measure : kMeasures) Add(measure, other[measure]);
    return *this;
  }

 private:
  std::array<int64_t, kMeasureCount> values_ = {};
};

}  // namespace tbforge::cost_graph
