#include "profile/analysis/steps.h"

#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "profile/analysis/test_timeline.h"

namespace tbforge::profile {
namespace {

class StepsTest : public ::testing::Test, public TestTimeline {};

TEST_F(StepsTest, MarkersAreStepsAndKeepTheirLateWork) {
  Mark(7, Time(0, 10));
  Mark(8, Time(10, 20));
  Launch(main(), 1, Time(5, 50));
  Launch(main(), 11, Time(50, 95));
  const Steps steps = Analyze().steps;
  ASSERT_EQ(steps.steps.size(), 2);
  EXPECT_EQ(steps.steps[1].number, 8);
  EXPECT_EQ(steps.work[0][1].extent, Time(50, 95));
}

TEST_F(StepsTest, CallsThatAlternateMakeOneStep) {
  for (int64_t at = 0; at < 400; at += 100) {
    Call("gradient", Time(at, at + 10));
    Launch(main(), at + 1, Time(at + 2, at + 70));
    Call("update", Time(at + 10, at + 20));
    Launch(main(), at + 11, Time(at + 70, at + 80));
  }
  const Steps steps = Analyze().steps;
  ASSERT_EQ(steps.steps.size(), 4);
  EXPECT_EQ(steps.steps[2].name, "gradient");
  EXPECT_EQ(steps.work[0][2].extent, Time(202, 280));
}

}  // namespace

}  // namespace tbforge::profile
