#include "base/parallel_sort.h"

#include <random>
#include <utility>

#include "gtest/gtest.h"

namespace tbforge {
namespace {

TEST(ParallelSort, IsStableOnAnyNumberOfThreads) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  const auto by_first = [](const auto& a, const auto& b) { return a.first < b.first; };
  for (const int jobs : {1, 2, 3, 5, 8}) {
    std::vector<std::pair<int, int>> values(random() % 20'000);
    for (int i = 0; i < std::ssize(values); ++i) values[i] = {random() % 100, i};
    std::vector<std::pair<int, int>> expected = values;
    std::ranges::sort(expected);
    WorkerPool pool(jobs);
    ParallelSort(values, by_first, pool);
    EXPECT_TRUE(values == expected) << jobs;
  }
}

}  // namespace
}  // namespace tbforge
