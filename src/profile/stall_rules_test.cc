#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "profile/test_schedule.h"

namespace tbforge::profile {
namespace {

TEST(Rules, AReadThatOnlyWaitsForABusyGpuIsNoCause) {
  EXPECT_THAT(CodesOf(Loop(true, [](Schedule&, int) {})), testing::IsEmpty());
}

TEST(Rules, AReadCostsWhatItKeepsFromOverlapping) {
  const Report report = Loop(true, [](Schedule& job, int) {
    job.Code("load", 3);
    job.Code("log", 3);
  });
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"blocking_read", 6}}));
}

TEST(Rules, EachKindOfStallHasItsOwn) {
  for (const auto& [cause, code] : {std::pair{Cause::kInput, "input_bound"},
                                    {Cause::kLoaderStart, "input_bound"},
                                    {Cause::kGarbageCollection, "garbage_collection"},
                                    {Cause::kAllocator, "allocator_stall"},
                                    {Cause::kPageableCopy, "pageable_copy"},
                                    {Cause::kModelWalk, "model_walk"},
                                    {Cause::kGraphBreak, "graph_break"},
                                    {Cause::kHostOps, "host_ops_bound"}}) {
    const Report report = Loop(true, [kind = cause](Schedule& job, int) { job.Runtime(kind, 6); });
    EXPECT_EQ(SavingsOf(report), (NamedMs{{code, 6}}));
  }
}

TEST(Rules, TransfersThatNoComputeHidesHaveTheirOwn) {
  for (const auto& [cause, code] : {std::pair{Cause::kCollective, "collective_bound"},
                                    {Cause::kCopy, "copy_bound"},
                                    {Cause::kPipeline, "pipeline_bubble"}}) {
    const Report report =
        Loop(true, [kind = cause](Schedule& job, int) { job.Launch("transfer", 6, kind); });
    EXPECT_EQ(SavingsOf(report), (NamedMs{{code, 6}}));
  }
}

TEST(Rules, ARecompilationThatRecursIsSpreadOverTheSteps) {
  const Report report = Loop(true, [](Schedule& job, int step) {
    if (step % 10 == 5) job.Compile(1 + step, 200);
  });
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"recompilation", 20}}));
  EXPECT_THAT(CodesOf(report), testing::Contains("slow_step").Times(4));
}

TEST(Rules, UnnamedPythonIsSaidToBeSo) {
  EXPECT_EQ(SavingsOf(Loop(false, [](Schedule& job, int) { job.Unnamed(15); })),
            (NamedMs{{"time_between_steps", 5}}));
}

TEST(Rules, ShortKernelsWaitForTheirLaunches) {
  Schedule job;
  job.Steps(5, [&](int) {
    for (int kernel = 0; kernel < 100; ++kernel) job.Launch("add", 0.02, Cause::kCompute, 0.1);
  });
  EXPECT_EQ(SavingsOf(job.Reported()), (NamedMs{{"host_bound", 8}}));
}

TEST(Rules, TheProfilerIsInNoSaving) {
  const Report report = Loop(true, [](Schedule& job, int) {
    job.Runtime(Cause::kProfiler, 7);
    job.Runtime(Cause::kInput, 3);
  });
  EXPECT_THAT(CodesOf(report), testing::Contains("profiler_overhead"));
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"input_bound", 3}}));
  EXPECT_EQ(Ms(report, "predicted_step_us"), 10);
}

TEST(Rules, TheOthersWaitForAStraggler) {
  const auto host = [](const std::string& name, double compute_ms) {
    Schedule job(name);
    job.Steps(6, [&](int) {
      job.Launch("gemm", compute_ms);
      job.Launch("all-reduce", 15.1 - compute_ms, Cause::kCollective);
      job.Read();
    });
    return job.Measured();
  };
  const std::unique_ptr<Partial> all = host("a", 10);
  all->Merge(host("b", 15));
  all->Merge(host("c", 10));
  const Report report = all->Finalize({});
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"straggler", 5}}));
  EXPECT_EQ(report.findings[0].subject, "b");
}

TEST(Rules, HostsThatTakeTurnsAtBeingLateAreNoSingleStraggler) {
  const auto host = [](int rank) {
    Schedule job(std::to_string(rank));
    job.Steps(12, [&](int step) {
      const double compute_ms = step % 3 == rank ? 15 : 10;
      job.Launch("gemm", compute_ms);
      job.Launch("all-reduce", 15.1 - compute_ms, Cause::kCollective);
      job.Read();
    });
    return job.Measured();
  };
  const std::unique_ptr<Partial> all = host(0);
  all->Merge(host(1));
  all->Merge(host(2));
  EXPECT_EQ(SavingsOf(all->Finalize({})), (NamedMs{{"changing_straggler", 5}}));
}

TEST(Rules, ASmallCollectiveThatPaysIsExposedButBoundsNothing) {
  const Report report =
      Loop(true, [](Schedule& job, int) { job.Launch("all-reduce", 2, Cause::kCollective); });
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"exposed_collectives", 2}}));
}

TEST(Rules, TracingInEachStepIsAStall) {
  const Report report =
      Loop(true, [](Schedule& job, int step) { job.Compile(1 + step, 6, Label::kTracing); });
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"retracing", 6}}));
}

TEST(Rules, ManyCallsInOneStepAreEagerOps) {
  const Report report = Loop(true, [](Schedule& job, int) {
    for (int op = 0; op < 20; ++op) {
      job.Call("add", 0.25);
      job.Unnamed(0.05);
    }
  });
  EXPECT_THAT(SavingsOf(report), testing::ElementsAre(testing::Pair("eager_ops", testing::Ge(6))));
}

}  // namespace
}  // namespace tbforge::profile
