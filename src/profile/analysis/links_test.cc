#include "profile/analysis/links.h"

#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "profile/analysis/test_timeline.h"

namespace tbforge::profile {
namespace {

class LinksTest : public ::testing::Test, public TestTimeline {
 protected:
  LinksTest() {
    Mark(7, Time(0, 10));
    Mark(8, Time(10, 20));
  }

  void HandOver(int64_t at_us, uint64_t key, const Interval& work) {
    main().producers.push_back({Time(at_us, at_us).start, key});
    worker().consumers.push_back({work, key});
  }

  int32_t CandidateOf(int64_t launch_id) {
    const StepCandidates candidates = FindStepCandidates(timeline);
    uint32_t hint = 0;
    return Links(timeline, candidates, pool).CandidateOfKernel(launch_id, INT64_MAX, hint);
  }
};

TEST_F(LinksTest, AKernelBelongsToTheStepThatLaunchedIt) {
  EXPECT_EQ(CandidateOf(Launch(main(), 5, Time(15, 18))), 0);
}

TEST_F(LinksTest, WorkThatWasHandedOverKeepsItsStep) {
  HandOver(5, 42, Time(12, 16));
  EXPECT_EQ(CandidateOf(Launch(worker(), 13, Time(14, 15))), 0);
}

TEST_F(LinksTest, AReusedKeyAnswersItsLatestUse) {
  HandOver(1, 42, Time(2, 4));
  HandOver(11, 42, Time(30, 34));
  EXPECT_EQ(CandidateOf(Launch(worker(), 31, Time(32, 33))), 1);
}

TEST_F(LinksTest, WorkThatNoStepHandedOverHasNone) {
  worker().consumers.push_back({Time(2, 8), 99});
  EXPECT_EQ(CandidateOf(Launch(worker(), 3, Time(4, 5))), kNoCandidate);
}

}  // namespace

}  // namespace tbforge::profile
