// Ways of writing a model that make a GPU run more kernels, or slower ones, than it needs to.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "capture/ops.h"
#include "frameworks/framework.h"
#include "model/shapes.h"
#include "proto/op_store.pb.h"
#include "rules/claim.h"
#include "rules/facts.h"
#include "rules/kernels.h"
#include "rules/op_waste.h"

namespace tbforge::profile {
namespace {

bool LaunchesEachOp(const Facts& facts) {
  return TraitsOf(facts.capture.framework).calls_each_op && facts.capture.ops.has_device_ops;
}

// "AdamW" for an op of the update in "Optimizer.step#AdamW.step". A closure's ops may lie there
// too.
absl::string_view OptimizerOf(const Ops& ops, uint32_t op) {
  absl::string_view scope = ops.scope(op);
  scope.remove_prefix(scope.rfind('/') + 1);
  if (!absl::ConsumePrefix(&scope, "Optimizer.step#") || !ops.IsMainWork(op) ||
      ops.Has(pb::OpColumns::IS_BACKWARD, op))
    return "";
  absl::string_view name = absl::StripSuffix(ops.name(op), "_");
  if (!absl::ConsumePrefix(&name, "aten::_foreach_")) absl::ConsumePrefix(&name, "aten::");
  constexpr auto kArithmetic = std::to_array<absl::string_view>(
      {"add", "addcdiv", "addcmul", "div", "lerp", "maximum", "mul", "neg", "reciprocal", "rsqrt",
       "sign", "sqrt", "sub"});
  return std::ranges::count(kArithmetic, name) > 0 ? absl::StripSuffix(scope, ".step") : "";
}

// Each op of an update passes over tensors as large as the model. AdamW's ops read and write 20 of
// them, and its fused kernel 7. For SGD with momentum those numbers are 8 and 5.
std::vector<Claim> FindUnfusedOptimizers(const Facts& facts) {
  if (!LaunchesEachOp(facts)) return {};
  const Ops& ops = facts.capture.ops;
  std::map<absl::string_view, std::set<absl::string_view>> ops_by_optimizer;
  for (uint32_t op = 0; op < ops.size(); ++op) {
    if (const absl::string_view optimizer = OptimizerOf(ops, op); !optimizer.empty())
      ops_by_optimizer[optimizer].insert(ops.name(op));
  }
  std::vector<Claim> claims;
  for (const auto& entry : ops_by_optimizer) {
    const absl::string_view optimizer = entry.first;
    const bool is_adam = optimizer == "Adam" || optimizer == "AdamW";
    const bool can_fuse = is_adam || optimizer == "SGD";
    // Plain SGD is one op, and a fused optimizer still counts its steps with another.
    if (entry.second.size() < (optimizer == "SGD" ? 2 : 4)) continue;
    const auto spent_ps = [&](uint32_t op) {
      return OptimizerOf(ops, op) == optimizer ? static_cast<double>(ops.self_ps(op)) : 0;
    };
    const double share = is_adam ? 1 - 7.0 / 20 : 1 - 5.0 / 8;
    const OpWaste saving(facts, [&](uint32_t op) { return share * spent_ps(op); });
    if (saving.empty()) continue;
    Claim claim = saving.ClaimOf(
        absl::StrCat("The update of ", optimizer, " is not fused, and takes ",
                     OpWaste(facts, spent_ps).Amount(), " in ", entry.second.size(),
                     " kinds of ops. One kernel for them all would save up to ", saving.Amount(),
                     ". The largest is ", saving.DescribeLargest(), "."),
        {.cause = absl::StrCat("the unfused optimizer ", optimizer),
         .assumes = "The update's time falls with its bytes, or half as fast. It also takes fewer "
                    "launches, which is not counted.",
         .least_share = 0.5,
         .fit = Repair::kExact});
    claim.finding.subject = std::string(optimizer);
    if (!can_fuse) claim.advice_key = "no fused kernel";
    claims.push_back(std::move(claim));
  }
  return claims;
}

// The scores of an attention: how many matrices, and the queries and keys of each.
using Scores = std::array<double, 3>;

Scores AsMatrices(const OperandShape& shape) {
  const std::vector<int64_t>& sizes = shape.sizes;
  if (sizes.size() < 3) return {};
  Scores matrices = {1, static_cast<double>(sizes[sizes.size() - 2]),
                     static_cast<double>(sizes.back())};
  for (size_t axis = 0; axis + 2 < sizes.size(); ++axis)
    matrices[0] *= static_cast<double>(sizes[axis]);
  return matrices;
}

// Attention by hand is a batch of products, a softmax of their results, and more products of that.
class AttentionFinder {
 public:
  explicit AttentionFinder(const Ops& ops) : ops_(ops) {
    std::set<Scores> made;
    std::set<Scores> used;
    std::set<absl::string_view> layers_with_products;
    for (uint32_t op = 0; op < ops.size(); ++op) {
      if (!IsForward(op) || !IsBatchedProduct(op)) continue;
      layers_with_products.insert(ops.scope(op));
      if (const auto matrices = MatricesOf(op)) {
        used.insert((*matrices)[0]);
        made.insert((*matrices)[2]);
      }
    }
    for (uint32_t op = 0; op < ops.size(); ++op) {
      if (!IsForward(op) || ops.name(op) != "aten::_softmax") continue;
      const std::vector<OperandShape> operands = OperandsOf(op);
      if (operands.empty()) {
        // Without shapes, only a layer can tie the ops together.
        if (ops.scope(op).empty() || !layers_with_products.contains(ops.scope(op))) continue;
        layers_.insert(ops.scope(op));
      } else {
        const Scores scores = AsMatrices(operands[0]);
        if (!made.contains(scores) || !used.contains(scores)) continue;
        scores_.insert(scores);
      }
      if (!softmax_ || ops.self_ps(op) > ops.self_ps(*softmax_)) softmax_ = op;
    }
  }

  // The one that takes longest.
  std::optional<uint32_t> softmax() const { return softmax_; }

  // A fused kernel never writes the scores to memory, and is left with the products.
  double SavedPs(uint32_t op) const {
    constexpr double kFusedShareOfPeak = 0.4;
    const double ps = UsefulPs(ops_, op);
    const absl::string_view name = ops_.name(op);
    if (layers_.contains(ops_.scope(op)) &&
        (absl::StartsWith(name, "aten::_softmax") || absl::StartsWith(name, "aten::masked_fill")))
      return ps;
    const auto is_scores = [this](const Scores& one) { return scores_.contains(one); };
    if (IsBatchedProduct(op)) {
      const auto matrices = MatricesOf(op);
      if (!matrices || std::ranges::none_of(*matrices, is_scores)) return 0;
      return std::max(ps - ops_.ComputePs(op).value_or(ps) / kFusedShareOfPeak, 0.0);
    }
    return std::ranges::any_of(OperandsOf(op), is_scores, AsMatrices) ? ps : 0;
  }

 private:
  bool IsForward(uint32_t op) const {
    return ops_.IsMainWork(op) && !ops_.Has(pb::OpColumns::IS_BACKWARD, op);
  }
  bool IsBatchedProduct(uint32_t op) const {
    return ops_.name(op) == "aten::bmm" || ops_.name(op) == "aten::baddbmm";
  }
  std::vector<OperandShape> OperandsOf(uint32_t op) const {
    return ParseShapes(ops_.Text(ops_.columns.shapes(), op));
  }

  // The two factors, the result, and the left factor transposed, as a gradient has the scores.
  std::optional<std::array<Scores, 4>> MatricesOf(uint32_t op) const {
    const std::vector<OperandShape> operands = OperandsOf(op);
    const size_t first = ops_.name(op) == "aten::baddbmm" ? 1 : 0;
    if (operands.size() < first + 2) return std::nullopt;
    const Scores left = AsMatrices(operands[first]);
    const Scores right = AsMatrices(operands[first + 1]);
    if (left[0] == 0 || right[0] == 0) return std::nullopt;
    return std::array{left, right, Scores{left[0], left[1], right[2]},
                      Scores{left[0], left[2], left[1]}};
  }

  const Ops& ops_;
  std::set<Scores> scores_;
  std::set<absl::string_view> layers_;
  std::optional<uint32_t> softmax_;
};

std::vector<Claim> FindAttentionByHand(const Facts& facts) {
  if (!LaunchesEachOp(facts)) return {};
  const Ops& ops = facts.capture.ops;
  const AttentionFinder attention(ops);
  const std::optional<uint32_t> softmax = attention.softmax();
  if (!softmax) return {};
  const OpWaste saving(facts, [&](uint32_t op) { return attention.SavedPs(op); });
  if (saving.empty()) return {};
  bool fell_back = false;
  for (uint32_t op = 0; op < ops.size(); ++op)
    fell_back |= ops.name(op) == "aten::_scaled_dot_product_attention_math";
  Claim claim = saving.ClaimOf(
      absl::StrCat("Attention runs as separate products and a softmax, which write its scores to "
                   "memory and read them again. A fused kernel would save up to ",
                   saving.Amount(), ". The softmax is ", ops.Describe(*softmax), "."),
      {.cause = fell_back ? "attention without a fused kernel" : "attention written by hand",
       .assumes = "A fused kernel fits the mask and multiplies at 40% of the peak, or gains half "
                  "as much.",
       .least_share = 0.5,
       .fit = Repair::kExact});
  claim.finding.location = std::string(ops.location(*softmax));
  if (fell_back) claim.advice_key = "math backend";
  return {std::move(claim)};
}

std::vector<Claim> FindChannelsFirst(const Facts& facts) {
  const Ops& ops = facts.capture.ops;
  // cuDNN's kernels, and MIOpen's.
  const KernelShares shares(ops, "nchwToNhwc|nhwcToNchw|^batched_transpose_");
  const OpWaste transposes(
      facts, [&](uint32_t op) { return shares[op] > 0 ? shares[op] * UsefulPs(ops, op) : 0; });
  if (transposes.empty()) return {};
  return {transposes.ClaimOf(
      absl::StrCat("Convolutions transpose their tensors from NCHW to NHWC and back, which takes ",
                   transposes.Amount(), ". Most is in ", transposes.DescribeLargest(), "."),
      {.cause = "transposes for convolutions that are not channels last",
       .assumes = "Between half and all of them go, and no other op gets slower.",
       .least_share = 0.5,
       .fit = Repair::kExact})};
}

std::vector<Claim> FindMisalignedProducts(const Facts& facts) {
  // The aligned products of a decoder on an H200 reach this much.
  constexpr double kAlignedRooflinePercent = 70;
  const Ops& ops = facts.capture.ops;
  if (!ops.has_device_ops) return {};
  // CUTLASS names a kernel after the elements that it loads at once.
  const KernelShares narrow_loads(ops, R"(tensorop\w*gemm\w*_align[12]\b)");
  const OpWaste saving(facts, [&](uint32_t op) {
    if (narrow_loads[op] == 0 && MisalignedSize(ops, op) == 0) return 0.0;
    if (IsTooShortToRate(ops, op) || absl::StrContains(ops.name(op), "conv")) return 0.0;
    const std::optional<double> percent = ops.RooflineOf(op).value_or(Roofline()).percent;
    if (!percent) return UsefulPs(ops, op) * narrow_loads[op] / 2;
    // A product that is nearly as fast as an aligned one has found a good kernel.
    if (MisalignedSize(ops, op) == 0 || *percent > 0.75 * kAlignedRooflinePercent) return 0.0;
    return UsefulPs(ops, op) * (1 - *percent / kAlignedRooflinePercent);
  });
  if (saving.empty()) return {};
  const int64_t size = MisalignedSize(ops, saving.largest());
  return {saving.ClaimOf(
      absl::StrCat("Matrix products whose sizes miss the tensor cores' alignment lose up to ",
                   saving.Amount(), ". The largest is ", saving.DescribeLargest(),
                   size > 0 ? absl::StrCat(", with an axis of ", size) : "", "."),
      {.cause = "sizes that miss the tensor cores' alignment",
       .assumes = "Aligned, they reach 70% of their roofline, or twice their speed where that is "
                  "unknown. They may gain half as much.",
       .least_share = 0.5,
       .fit = Repair::kExact})};
}

}  // namespace

std::vector<ProfileRule> SlowKernelRules() {
  return {
      {{"unfused_optimizer",
        WhenWasted("What one kernel would save in the update of a PyTorch optimizer"),
        {{"", "Make the optimizer with `fused=True`."},
         {"no fused kernel",
          "Make the optimizer with `fused=True` if it takes that, or else wrap its `step` in "
          "`torch.compile`."}}},
       FindUnfusedOptimizers},
      {{"unfused_attention",
        WhenWasted("PyTorch takes a softmax between two batches of products"),
        {{"",
          "Call `torch.nn.functional.scaled_dot_product_attention`, or `flex_attention` for scores "
          "that you modify. In Transformers, load the model with `attn_implementation=\"sdpa\"`."},
         {"math backend",
          "`scaled_dot_product_attention` fell back to its math backend. Run it once within "
          "`sdpa_kernel(SDPBackend.FLASH_ATTENTION)`, which says why no flash kernel fits."}}},
       FindAttentionByHand},
      {{"channels_first",
        WhenWasted("Kernels that transpose a convolution's tensors"),
        {{"", "Keep the images channels last (NHWC) throughout the model."},
         {"PyTorch", "Move the model and its input to `memory_format=torch.channels_last`."}}},
       FindChannelsFirst},
      {{"misaligned_matmul",
        WhenWasted("What slow products lose whose rows are no multiple of 16 bytes"),
        {{"",
          "Pad that size, such as a vocabulary or a width, to a multiple of 64, or at least of 8 "
          "(16 for 8-bit types)."}}},
       FindMisalignedProducts},
  };
}

}  // namespace tbforge::profile
