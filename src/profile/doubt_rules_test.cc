#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "profile/test_schedule.h"

namespace tbforge::profile {
namespace {

using testing::Contains;
using testing::ElementsAre;

Schedule HealthyJob(const std::string& name = "host") {
  Schedule job(name);
  job.Steps(5, [&](int) {
    job.Launch("gemm", 10);
    job.Read();
  });
  return job;
}

TEST(Doubts, TheProfilersOwnErrorIsPassedOn) {
  Schedule job = HealthyJob();
  job.host.add_errors("CUPTI_ERROR_INSUFFICIENT_PRIVILEGES");
  EXPECT_THAT(CodesOf(job.Reported()), ElementsAre("profiler_error"));
}

TEST(Doubts, StepsWithoutOpsHaveNothingToFix) {
  Schedule job;
  job.Steps(5, [&](int) { job.Code("train", 10); });
  const Report report = job.Reported();
  EXPECT_THAT(CodesOf(report), Contains("no_ops"));
  EXPECT_EQ(SavingsOf(report), NamedMs());
}

TEST(Doubts, KernelsOfNoOpLeaveTheLayersIncomplete) {
  const auto codes = [](double ms) {
    return CodesOf(
        Loop(true, [ms](Schedule& job, int) { job.Launch("?", ms, Cause::kUnknownOp); }));
  };
  EXPECT_THAT(codes(2), ElementsAre("unattributed_time"));
  EXPECT_THAT(codes(1), ElementsAre());
}

TEST(Doubts, ACaptureHasAsManyHostsAsItsJobHasRanks) {
  const auto codes = [](int ranks) {
    Schedule first = HealthyJob("a");
    first.host.set_job_process_count(ranks);
    const std::unique_ptr<Partial> all = first.Measured();
    all->Merge(HealthyJob("b").Measured());
    return CodesOf(all->Finalize({}));
  };
  EXPECT_THAT(codes(1), ElementsAre("unrelated_hosts"));
  EXPECT_THAT(codes(2), ElementsAre());
  EXPECT_THAT(codes(3), ElementsAre("missing_hosts"));
}

TEST(Doubts, WithoutMarkersTheCallsOfAFunctionAreTheSteps) {
  Schedule job;
  for (int step = 0; step < 5; ++step) {
    job.Call("train_step", 10);
    job.Unnamed(0.01);
  }
  const Report report = job.Reported();
  EXPECT_THAT(CodesOf(report), Contains("no_step_markers"));
  EXPECT_EQ(report.FindTable("steps")->size(), 5);
}

TEST(Doubts, AReplayThatMissesTheStepsPredictsNothing) {
  pb::ProfilePartial measured = HealthyJob().Measurements();
  for (pb::StepGraph& run : *measured.mutable_graphs(0)->mutable_runs()) {
    for (auto& ns : *run.mutable_work_ns()) ns *= 2;
  }
  const Report report = CapturePartial(std::move(measured)).Finalize({});
  EXPECT_THAT(CodesOf(report), ElementsAre("unexplained_steps"));
  EXPECT_EQ(report.FindFigure("predicted_step_us"), std::nullopt);
}

}  // namespace
}  // namespace tbforge::profile
