#include "base/worker_pool.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <latch>
#include <vector>

namespace tbforge {
namespace {

TEST(WorkerPool, RunsEachIndexOfNestedLoopsOnce) {
  for (const int jobs : {1, 2, 7}) {
    WorkerPool pool(jobs);
    std::vector<int> runs(40 * 50);
    pool.ForEach(40, [&](size_t outer) {
      pool.ForEach(50, [&](size_t inner) { ++runs[outer * 50 + inner]; });
    });
    EXPECT_THAT(runs, ::testing::Each(1));
  }
}

TEST(WorkerPool, RunsAsManyBodiesAtOnceAsItHasJobs) {
  WorkerPool pool(3);
  std::latch all_inside(3);
  pool.ForEach(3, [&](size_t /*index*/) { all_inside.arrive_and_wait(); });
  EXPECT_TRUE(all_inside.try_wait());
}

}  // namespace
}  // namespace tbforge
