// Statistics that several analyses share.
#pragma once

#include <optional>
#include <vector>

namespace tbforge {

// Unknown for no values.
std::optional<double> Median(std::vector<double> values);
// 100 * part / whole. Unknown unless `whole` is positive.
std::optional<double> Percent(double part, double whole);

}  // namespace tbforge
