#include "hlo/cost.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "hlo/collective.h"
#include "hlo/peaks.h"
#include "hlo/products.h"
#include "hlo/text/module_text.h"

namespace tbforge::hlo {
namespace {

Module ModuleOf(absl::string_view entry, absl::string_view callees = "") {
  xla::Program program;
  const std::string text =
      absl::StrCat("HloModule m, num_partitions=8\n", callees, "ENTRY %main {\n", entry, "\n}\n");
  EXPECT_EQ(ParseModuleText(text, *program.mutable_module()), absl::OkStatus());
  return Module(program);
}

TEST(CountTaps, EqualsACountOfAllPairs) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  const auto up_to = [&](int most) { return static_cast<int>(random() % most) + 1; };
  for (int turn = 0; turn < 3000; ++turn) {
    xla::Window::Dimension axis;
    axis.set_size(up_to(6));
    axis.set_stride(up_to(4));
    axis.set_low_padding(up_to(8) - 4);
    axis.set_kernel_dilation(up_to(3));
    axis.set_input_dilation(up_to(4));
    const int inputs = up_to(9);
    const int outputs = up_to(9);
    uint64_t taps = 0;
    for (int pair = 0; pair < outputs * axis.size(); ++pair) {
      const int64_t place = pair % outputs * axis.stride() +
                            pair / outputs * axis.kernel_dilation() - axis.low_padding();
      taps += place >= 0 && place % axis.input_dilation() == 0 &&
              place / axis.input_dilation() < inputs;
    }
    ASSERT_EQ(CountTaps(axis, inputs, outputs), taps) << turn;
  }
}

TEST(CostModel, MultipliesALoopByItsTripsAndKnowsWhenItCannot) {
  constexpr absl::string_view kCallees = R"(%body {
  %x = f32[4,4]{1,0} parameter(0)
  ROOT %y = f32[4,4]{1,0} dot(f32[4,4]{1,0} %x, %x), lhs_contracting_dims={1}
}
%test {
  ROOT %c = pred[] constant(true)
}
)";
  const std::string loop =
      "%a = f32[4,4] parameter(0)\nROOT %w = f32[4,4] while(%a), condition=%test, body=%body";
  const Module counted =
      ModuleOf(loop + R"(, backend_config={"known_trip_count":{"n":"5"}})", kCallees);
  EXPECT_EQ(CostModel(counted).OfProgram().matmul_flops, 5 * 2 * 4 * 4 * 4);
  const Module open = ModuleOf(loop, kCallees);
  EXPECT_FALSE(CostModel(open).OfProgram().is_matmul_known);
}

TEST(CostModel, LeavesAnUnknownLibraryCallUnknown) {
  const Module module =
      ModuleOf(R"(ROOT %k = f32[4] custom-call(), custom_call_target="my_kernel")");
  EXPECT_FALSE(CostModel(module).OfProgram().is_matmul_known);
}

TEST(CostModel, LeavesAnUnknownOpcodeUnknown) {
  const Module novel = ModuleOf("%a = f32[4] parameter(0)\nROOT %k = f32[4] novel-dot(%a, %a)");
  EXPECT_FALSE(CostModel(novel).OfProgram().is_matmul_known);
  const Module known = ModuleOf("%a = f32[4] parameter(0)\nROOT %k = f32[4] reverse(%a)");
  EXPECT_TRUE(CostModel(known).OfProgram().is_known);
}

TEST(CollectiveOf, SeesThroughAFusionOfNothingElse) {
  const auto fused = [](absl::string_view root) {
    const Module module = ModuleOf(
        "%a = f32[4] parameter(0)\nROOT %f = f32[4] fusion(%a), kind=kCustom, calls=%inner",
        absl::StrCat(
            "%inner {\n%p = f32[4] parameter(0)\n%r = f32[4] all-reduce(%p)\nROOT %s = f32[4] ",
            root, "(%r)\n}\n"));
    return CollectiveOf(module, *module.Find("f")).value_or(Collective()).operand_bytes;
  };
  EXPECT_EQ(fused("bitcast"), 16);
  EXPECT_EQ(fused("tanh"), std::nullopt);
}

TEST(Peaks, OfATpuDependOnTheTypeAndTheGeneration) {
  EXPECT_DOUBLE_EQ(PeaksOfTpu("TPU v6 Lite", 900)[MatmulType::kInt8], 1800);
  EXPECT_DOUBLE_EQ(PeaksOfTpu("TPU v6 Lite", 900)[MatmulType::k8Bit], 900);
  EXPECT_DOUBLE_EQ(PeaksOfTpu("TPU v6 Lite", 900)[MatmulType::kF32], 900);
  EXPECT_DOUBLE_EQ(PeaksOfTpu("TPU7x", 900)[MatmulType::k8Bit], 1800);
  EXPECT_EQ(PeaksOfTpu("TPU v4", 900).size(), 1);
}

TEST(Peaks, OfAGeForceBoardAreHalfThoseOfItsArchitecture) {
  const auto peak = [](absl::string_view name, int64_t cores) {
    return PeaksOfGpu({.name = name, .major = 8, .minor = 9, .core_count = cores, .clock_khz = 1})
               .flops_per_s[MatmulType::k16Bit] /
           static_cast<double>(cores) / 1e3;
  };
  EXPECT_EQ(peak("NVIDIA RTX 6000 Ada Generation", 142), 1024);
  EXPECT_EQ(peak("NVIDIA GeForce RTX 4080 Laptop GPU", 58), 512);
  EXPECT_EQ(peak("", 128), 512);
}

TEST(CollectiveOf, ReadsEverySpellingOfGroups) {
  for (const auto& [groups, size] : std::map<absl::string_view, int>{
           {"{}", 8},
           {"{{0,1},{2,3}}", 2},
           {"[2,4]<=[4,2]T(1,0)", 4},
           {"mesh['a'=2,'b'=4] {'b'}", 4},
           {"mesh['a'=2,'b'=4], device_ids=([4,2]T(1,0)) {'a','b':(2)2}", 4}}) {
    const Module module = ModuleOf(absl::StrCat(
        "%a = f32[8] parameter(0)\nROOT %r = f32[8] all-reduce(%a), replica_groups=", groups,
        ", channel_id=1"));
    EXPECT_EQ(CollectiveOf(module, *module.Find("r")).value_or(Collective()).group_size, size)
        << groups;
  }
}

TEST(PaddingShareOf, RoundsTheMinorAxesUpToTiles) {
  const Module module = ModuleOf("ROOT %a = f32[65536,32]{1,0:T(8,128)} parameter(0)");
  EXPECT_EQ(PaddingShareOf(*module.Find("a")), 0.75);
}

}  // namespace
}  // namespace tbforge::hlo
