// Statistics that several analyses share.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace tbforge {

// Unknown for no values.
std::optional<double> Median(std::vector<double> values);
// These are one of the values: of an even number, the lower or the higher of the middle two. They
// are 0 for no values.
int64_t LowMedian(std::vector<int64_t> values);
int64_t HighMedian(std::vector<int64_t> values);

// 100 * part / whole. Unknown unless `whole` is positive.
std::optional<double> Percent(double part, double whole);

}  // namespace tbforge
