#include "logdir/plan.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tbforge {
namespace {

using ::testing::ElementsAre;

TEST(PlanListing, GroupsDumpsAndPassesOverCheckpoints) {
  const std::string capture = "s3://b/logs/run/plugins/profile/one";
  const auto plan = PlanListing(
      {"s3://b/logs"},
      {capture + "/a.xplane.pb", capture + "/a.xplane.pb.gz", capture + "/b.xplane.pb",
       "s3://b/logs/run/ckpt.data", "s3://b/logs/run/train.log",
       "s3://b/logs/run/tbforge/old/tbforge.manifest", "s3://b/logs/run/tbforge/old/notes.txt"},
      "/out", {});
  ASSERT_TRUE(plan.ok());
  ASSERT_EQ(plan->units.size(), 2);
  EXPECT_EQ(plan->units[0].name, "xplane-one");
  EXPECT_EQ(plan->units[0].run, "/out/run");
  EXPECT_THAT(plan->units[0].inputs,
              ElementsAre(capture + "/a.xplane.pb", capture + "/b.xplane.pb"));
  EXPECT_THAT(plan->units[1].inputs, ElementsAre("s3://b/logs/run/train.log"));
  EXPECT_THAT(plan->output_folders, ElementsAre("s3://b/logs/run/tbforge/old"));
  EXPECT_THAT(plan->passed_over, ElementsAre("s3://b/logs/run/ckpt.data"));
}

TEST(PlanListing, TakesTheReportBesideANamedTrace) {
  const auto plan = PlanListing(
      {"gs://b/trace.all"}, {"gs://b/trace.all", "gs://b/report.txt", "gs://b/other.log"}, "", {});
  ASSERT_TRUE(plan.ok());
  ASSERT_EQ(plan->units.size(), 1);
  EXPECT_THAT(plan->units[0].inputs, ElementsAre("gs://b/report.txt", "gs://b/trace.all"));
  EXPECT_EQ(plan->units[0].run, "gs://b");
}

}  // namespace

}  // namespace tbforge
