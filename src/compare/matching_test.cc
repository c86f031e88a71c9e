#include "compare/matching.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tbforge::compare {
namespace {

OpTiming Fusion(absl::string_view name, absl::string_view origin, double us) {
  return OpTiming::Of({"device", "jit_step", name, "fusion", "", origin}, 0, {us});
}

TEST(PairOps, FollowsAnOpThatXlaRenumbered) {
  std::vector<OpTiming> base = {Fusion("fusion.1", "a/dot", 100)};
  std::vector<OpTiming> next = {Fusion("fusion.1", "b/tanh", 5), Fusion("fusion.2", "a/dot", 110)};
  WorkerPool pool(1);
  const std::vector<OpPair> pairs = PairOps(base, next, pool);
  ASSERT_EQ(pairs.size(), 2);
  EXPECT_EQ(pairs[0].base, nullptr);
  EXPECT_EQ(pairs[1].base, base.data());
  EXPECT_EQ(pairs[1].next->mean_us, 110);
}

TEST(PairSources, PrefersTheSourceOfTheSameName) {
  const auto source = [](const char* name) {
    return Report{.kind = "xplane", .name = name, .figures = {{"step_time_us"}}};
  };
  const std::vector<Report> base = {source("a"), source("b"), source("c")};
  const std::vector<Report> next = {source("b")};
  EXPECT_EQ(PairSources(base, next).at(0).base, &base[1]);
}

}  // namespace

}  // namespace tbforge::compare
