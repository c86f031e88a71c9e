#include "base/sort_runs.h"

#include <gtest/gtest.h>

#include <random>

namespace tbforge {
namespace {

TEST(SortRuns, GivesWhatAStableSortGives) {
  const auto by_key = [](const auto& a, const auto& b) { return a.first < b.first; };
  for (uint32_t seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::pair<uint32_t, size_t>> values;
    for (uint32_t key = 0; values.size() < seed; key = random() % 10 == 0 ? 0 : key + random() % 3)
      values.emplace_back(key, values.size());
    auto expected = values;
    std::ranges::stable_sort(expected, by_key);
    SortRuns(values, by_key);
    EXPECT_EQ(values, expected) << seed;
  }
}

}  // namespace
}  // namespace tbforge
