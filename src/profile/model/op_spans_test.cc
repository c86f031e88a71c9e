#include "profile/model/op_spans.h"

#include <gtest/gtest.h>

#include <memory>
#include <random>
#include <tuple>
#include <vector>

namespace tbforge::profile {
namespace {

TEST(PackedOpsTest, GivesBackOpsOfAnySpacingLengthAndExtraNumber) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  const auto any_size = [&] { return static_cast<int64_t>(random() >> (18 + random() % 40)); };
  std::vector<PackedOps::AnySpan> ops(2000);
  int64_t now = -5;
  for (PackedOps::AnySpan& op : ops) {
    now += any_size();
    op = {{{now, now + any_size()}, static_cast<uint32_t>(random() % 3)}, any_size() - 1000};
  }
  PackedOps packed(ops);
  packed.RenumberVariants(std::make_shared<std::vector<uint32_t>>(std::vector<uint32_t>{7, 8, 9}));
  size_t seen = 0;
  packed.ForEach<PackedOps::AnySpan>([&](const PackedOps::AnySpan& op) {
    const PackedOps::AnySpan& given = ops.at(seen++);
    EXPECT_EQ(std::tuple(op.start, op.end, op.variant, op.extra),
              std::tuple(given.start, given.end, given.variant + 7, given.extra));
  });
  EXPECT_EQ(seen, ops.size());
  EXPECT_EQ(packed.back().end, ops.back().end);
}

}  // namespace
}  // namespace tbforge::profile
