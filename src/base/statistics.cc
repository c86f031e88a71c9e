#include "base/statistics.h"

#include <algorithm>

namespace tbforge {
namespace {

int64_t AtRank(std::vector<int64_t>& values, ptrdiff_t rank) {
  if (values.empty()) return 0;
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

}  // namespace

int64_t LowMedian(std::vector<int64_t> values) {
  return AtRank(values, (std::ssize(values) - 1) / 2);
}

int64_t HighMedian(std::vector<int64_t> values) { return AtRank(values, std::ssize(values) / 2); }

std::optional<double> Median(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return values.size() % 2 == 1 ? *middle
                                : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

std::optional<double> Percent(double part, double whole) {
  return whole > 0 ? std::optional(100 * part / whole) : std::nullopt;
}

}  // namespace tbforge
