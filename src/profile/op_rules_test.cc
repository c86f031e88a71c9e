#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "frameworks/framework.h"
#include "model/shapes.h"
#include "profile/test_schedule.h"

namespace tbforge::profile {
namespace {

using enum hlo::MatmulType;

struct DescribedOp {
  double ms = 0;
  OpNames names;
  OpCost cost;
  Cause cause = Cause::kCompute;
};

// Each step has 10 ms of other work and then `ops`. In a millisecond the GPU moves 1 GB, and does
// 100 GFLOP in 16 bits or a quarter of that in 32.
NamedMs SavingsWith(const std::vector<DescribedOp>& ops, Framework framework = Framework::kJax) {
  Schedule job;
  job.host.set_framework(static_cast<int32_t>(framework));
  job.peaks = {{{kF32, 25e12}, {kTf32, 50e12}, {k16Bit, 100e12}}, 1e12};
  for (const DescribedOp& op : ops) job.Describe(op.names, op.cost);
  job.Steps(10, [&](int) {
    job.Launch("other", 10);
    for (const DescribedOp& op : ops) job.Launch(op.names.name, op.ms, op.cause);
    job.Read();
  });
  return SavingsOf(job.Reported());
}

OpCost ProductOf(double gigaflop, hlo::MatmulType type) {
  const auto flops = static_cast<uint64_t>(gigaflop * 1e9);
  return {.matmul_flops = flops, .flops = flops, .bytes = 1000, .matmul_type = type};
}

TEST(OpRules, WorkThatComputesNothingNewCanAllGo) {
  EXPECT_EQ(SavingsWith({{4, {.name = "tanh"}, {.is_recomputed = true}}}),
            (NamedMs{{"recomputation", 4}}));
  EXPECT_EQ(SavingsWith({{4, {.name = "transpose"}, {.changes_only_layout = true}}}),
            (NamedMs{{"layout_copies", 4}}));
  EXPECT_EQ(SavingsWith({{4, {.name = "print", .type = "PyFunc"}}}),
            (NamedMs{{"python_callback", 4}}));
  EXPECT_EQ(
      SavingsWith(
          {{4, {.name = "conv", .kernel = "nchwToNhwcKernel", .launch_parameters = "grid:1,1,1"}}}),
      (NamedMs{{"channels_first", 4}}));
}

TEST(OpRules, PaddingCostsItsShare) {
  EXPECT_EQ(SavingsWith({{4, {.name = "add"}, {.padding_share = 0.75}}}),
            (NamedMs{{"tile_padding", 3}}));
}

TEST(OpRules, SixteenBitsAreAsMuchFasterAsTheirPeak) {
  EXPECT_EQ(SavingsWith({{4, {.name = "dot"}, ProductOf(100, kF32)}}),
            (NamedMs{{"f32_matmul", 3}}));
  EXPECT_EQ(SavingsWith({{4, {.name = "dot"}, ProductOf(400, k16Bit)}}), NamedMs());
}

TEST(OpRules, AnOpFarBelowItsRooflineLosesTheRest) {
  EXPECT_EQ(SavingsWith(
                {{5, {.name = "gather"}, {.matmul_flops = 0, .flops = 0, .bytes = 1'000'000'000}}}),
            (NamedMs{{"below_roofline", 4}}));
  EXPECT_EQ(SavingsWith(
                {{5, {.name = "gather"}, {.matmul_flops = 0, .flops = 0, .bytes = 2'000'000'000}}}),
            NamedMs());
}

TEST(OpRules, OneCollectiveWithMostOfTheExposedTimeIsNamed) {
  const auto all_reduce = std::make_shared<hlo::Collective>(hlo::Collective{"all-reduce", 1, 1000});
  EXPECT_EQ(SavingsWith({{3, {.name = "psum"}, {.collective = all_reduce}, Cause::kCollective}}),
            (NamedMs{{"dominant_collective", 3}}));
}

TEST(OpRules, AFusedAdamMovesSevenTensorsOfTwenty) {
  std::vector<DescribedOp> update;
  for (const char* name : {"aten::mul_", "aten::add_", "aten::sqrt", "aten::addcdiv_"})
    update.push_back({1, {.name = name, .scope = LayerScope{"Optimizer.step#AdamW.step"}}});
  EXPECT_EQ(SavingsWith(update, Framework::kPyTorch), (NamedMs{{"unfused_optimizer", 2.6}}));
}

TEST(OpRules, FusedAttentionHasNoSoftmaxOfItsOwn) {
  const LayerScope layer = {"attention"};
  EXPECT_EQ(SavingsWith({{2, {.name = "aten::bmm", .scope = layer}},
                         {3, {.name = "aten::_softmax", .scope = layer}}},
                        Framework::kPyTorch),
            (NamedMs{{"unfused_attention", 3}}));
}

TEST(OpRules, AnAlignedProductReachesSeventyPercentOfItsRoofline) {
  const auto savings = [](int64_t width) {
    const std::string shapes = ShapesText({{"bf16", {512, 768}}, {"bf16", {768, width}}});
    return SavingsWith({{4, {.name = "aten::mm", .shapes = shapes}, ProductOf(140, k16Bit)}},
                       Framework::kPyTorch);
  };
  EXPECT_EQ(savings(50257), (NamedMs{{"misaligned_matmul", 2}}));
  EXPECT_EQ(savings(50304), NamedMs());
}

}  // namespace
}  // namespace tbforge::profile
