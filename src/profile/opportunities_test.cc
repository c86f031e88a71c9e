#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "profile/test_schedule.h"

namespace tbforge::profile {
namespace {

TEST(Replay, HiddenWorkSavesNothing) {
  const Report report = Loop(false, [](Schedule& job, int) { job.Code("load", 8); });
  EXPECT_EQ(SavingsOf(report), NamedMs());
  EXPECT_EQ(Ms(report, "predicted_step_us"), 10);
}

TEST(Replay, RemovingAStallExposesTheGpu) {
  const Report report = Loop(false, [](Schedule& job, int) { job.Code("load", 14); });
  EXPECT_EQ(SavingsOf(report), (NamedMs{{"host_stall", 4}}));
  EXPECT_EQ(Ms(report, "predicted_step_us"), 10);
}

TEST(Replay, AFasterGpuExposesTheHost) {
  const auto load = [](Schedule& job, int) { job.Code("load", 8); };
  EXPECT_EQ(Ms(Loop(false, load, "gemm=0.5"), "predicted_step_us"), 8);
  EXPECT_EQ(Ms(Loop(false, load, "load=2"), "predicted_step_us"), 16);
  EXPECT_THAT(Loop(false, load, "gem=2").usage_error, testing::HasSubstr("nearest are gemm"));
}

TEST(Replay, AProducerInTheBackgroundKeepsItsPace) {
  const auto before = [](Schedule& job, int) {
    job.Code("log", 20);
    job.Runtime(Cause::kProducer, 5);
  };
  EXPECT_EQ(Ms(Loop(true, before, "log=0"), "predicted_step_us"), 35);
  EXPECT_EQ(SavingsOf(Loop(true, before)), (NamedMs{{"input_bound", 5}, {"host_stall", 20}}));
}

TEST(Replay, OnACpuACompilerIsNotHiddenBehindTheOpsThatItSlows) {
  const auto savings = [](bool is_on_cpu) {
    Schedule job;
    if (is_on_cpu) job.UseCpu();
    // The host launches ten steps, and compiles for 100 ms while the first five take twice as long.
    job.Steps(40, [&](int step) {
      for (int op = 0; op < 10; ++op) job.Launch("gemm", step % 10 < 5 ? 2 : 1);
      if (step % 10 < 9) return;
      job.Compile(1 + step, 99);
      job.Read();
    });
    return SavingsOf(job.Reported());
  };
  EXPECT_THAT(savings(true),
              testing::ElementsAre(testing::Pair("recompilation", testing::DoubleNear(5, 0.2))));
  EXPECT_EQ(savings(false), NamedMs());
}

TEST(Replay, WhatTracingAddsToTheClockIsInNoSaving) {
  Schedule job;
  job.SetUnprofiledStep(13);
  job.Steps(20, [&](int) {
    job.Runtime(Cause::kInput, 4);
    job.Runtime(Cause::kCall, 9);
    job.Launch("gemm", 2);
    job.Read();
  });
  const Report report = job.Reported("gemm=0.5");
  EXPECT_THAT(report.headline, testing::HasSubstr("takes 13 ms on average (15.0 ms while traced)"));
  EXPECT_EQ(Ms(report, "predicted_step_us"), 12);
}

TEST(Replay, AStallThatGrewAfterTheClockWasReadIsNotTheProfilers) {
  Schedule job;
  job.UseCpu();
  job.SetUnprofiledStep(30);
  job.Steps(20, [&](int) {
    job.Runtime(Cause::kInput, 25);
    job.Launch("gemm", 25);
    job.Read();
  });
  const Report report = job.Reported();
  EXPECT_EQ(Ms(report, "predicted_step_us"), 25);
  EXPECT_THAT(CodesOf(report), testing::Contains("untypical_steps"));
}

TEST(Replay, AStallThatTheClockMissedIsSaidToBeUntypicalAlsoBesideTheTracersCost) {
  Schedule job;
  job.UseCpu();
  job.SetUnprofiledStep(3);
  job.Steps(10, [&](int step) {
    if (step == 4) job.Code("fetch", 50);
    job.Launch("gemm", 4);
    job.Read();
  });
  const Report report = job.Reported();
  EXPECT_THAT(CodesOf(report), testing::Contains("untypical_steps"));
  EXPECT_THAT(report.headline, testing::HasSubstr("(3 ms earlier)"));
}

TEST(Replay, TheCriticalPathIsWhatNothingHides) {
  const auto path = [](bool reads) {
    return RowsOf(Loop(reads, [](Schedule& job, int) { job.Code("load", 8); }), "critical_path",
                  "subject", "time_us");
  };
  EXPECT_EQ(path(true), (NamedMs{{"gemm", 10}, {"load", 8}}));
  EXPECT_EQ(path(false), (NamedMs{{"gemm", 10}}));
}

}  // namespace
}  // namespace tbforge::profile
