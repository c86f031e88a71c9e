#include "base/intervals.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <vector>

namespace tbforge {
namespace {

using ::testing::ElementsAre;

std::vector<int64_t> SelfTimes(const std::vector<Interval>& spans) {
  std::vector<int64_t> self(spans.size());
  const auto on_self = [&](size_t span, const Interval& time) { self[span] += time.length(); };
  SelfTimeSweep<size_t, decltype(on_self)> sweep(on_self);
  for (size_t i = 0; i < spans.size(); ++i) sweep.Add(spans[i], i);
  sweep.Finish();
  return self;
}

TEST(SelfTimeSweep, SubtractsDirectChildren) {
  EXPECT_THAT(SelfTimes({{0, 100}, {10, 50}, {20, 30}, {50, 60}, {200, 210}}),
              ElementsAre(50, 30, 10, 10, 10));
}

TEST(SelfTimeSweep, CountsEqualSpansOnce) {
  EXPECT_THAT(SelfTimes({{0, 10}, {0, 10}, {0, 0}, {10, 10}}), ElementsAre(0, 10, 0, 0));
}

TEST(SelfTimeSweep, TakesFromAParentOnlyWhatOverlapsIt) {
  EXPECT_THAT(SelfTimes({{0, 100}, {10, 20}, {15, 150}}), ElementsAre(10, 5, 135));
}

TEST(IntervalSet, MeasuresLikeCountingInstants) {
  constexpr int64_t kEnd = 300;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto any_intervals = [&](int64_t longest) {
    std::vector<Interval> intervals(12);
    for (Interval& interval : intervals) {
      interval.start = static_cast<int64_t>(random() % (kEnd - longest));
      interval.end = interval.start + static_cast<int64_t>(random() % longest);
    }
    return intervals;
  };
  for (int round = 0; round < 100; ++round) {
    std::vector<int> covered(kEnd);
    IntervalSet all;
    for (int part = 0; part < 2; ++part) {
      std::vector<Interval> intervals = any_intervals(20);
      SortOuterFirst(intervals);
      IntervalSet set;
      for (const Interval& interval : intervals) {
        set.Add(interval);
        std::fill(covered.begin() + interval.start, covered.begin() + interval.end, 1);
      }
      all.Unite(set);
    }
    const std::vector<Interval> windows = any_intervals(100);
    const std::vector<int64_t> lengths = all.LengthsWithin(windows);
    for (size_t i = 0; i < windows.size(); ++i) {
      EXPECT_EQ(lengths[i], std::count(covered.begin() + windows[i].start,
                                       covered.begin() + windows[i].end, 1));
    }
  }
}

TEST(IntervalSet, DividesIntoWhatAnotherHasAndWhatItLacks) {
  const IntervalSet set = UnionOf({{0, 10}, {20, 30}, {40, 50}});
  const IntervalSet other = UnionOf({{2, 4}, {8, 22}, {35, 60}});
  const auto parts = [](const IntervalSet& one) {
    return std::vector(one.parts().begin(), one.parts().end());
  };
  EXPECT_EQ(parts(set.Intersection(other)),
            std::vector<Interval>({{2, 4}, {8, 10}, {20, 22}, {40, 50}}));
  EXPECT_EQ(parts(set.Without(other)), std::vector<Interval>({{0, 2}, {4, 8}, {22, 30}}));
}

}  // namespace
}  // namespace tbforge
