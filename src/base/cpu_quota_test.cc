#include "base/cpu_quota.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <optional>

#include "testing/files.h"

namespace tbforge {
namespace {

TEST(CoresOfQuota, TakesTheTightestGroupOfEitherVersion) {
  const ScratchFolder root;
  const std::filesystem::path unified = root.Write("unified", "0::/pod/job\n");
  root.Write("cpu.max", "max 100000\n");
  EXPECT_EQ(CoresOfQuota(root.path(), unified), std::nullopt);
  root.Write("pod/cpu.max", "250000 100000\n");
  root.Write("pod/job/cpu.max", "800000 100000\n");
  EXPECT_EQ(CoresOfQuota(root.path(), unified), 3);

  root.Write("cpu/cpu.cfs_quota_us", "50000\n");
  root.Write("cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(CoresOfQuota(root.path(), root.Write("split", "4:cpu,cpuacct:/docker/1\n")), 1);
}

}  // namespace
}  // namespace tbforge
