// Work of the devices that a change to the program would spare them.

#include "capture/ops.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "frameworks/framework.h"
#include "hlo/matmul_type.h"
#include "model/cause.h"
#include "proto/op_store.pb.h"
#include "rules/claim.h"
#include "rules/facts.h"
#include "rules/kernels.h"
#include "rules/op_waste.h"
#include "store/columns.h"

namespace tbforge::profile {
namespace {

using store::At;

std::vector<Claim> FindRecomputation(const Facts& facts) {
  const pb::OpColumns& ops = facts.capture.ops.columns;
  if (ops.recompute_ps().empty()) return {};
  const OpWaste again(facts, [&](uint32_t op) { return At(ops.recompute_ps(), op); });
  if (again.empty()) return {};
  return {again.ClaimOf(absl::StrCat("Recomputing the forward pass takes ", again.Amount(),
                                     ". The largest part is ", again.DescribeLargest(), "."),
                        {"recomputing the forward pass"})};
}

std::vector<Claim> FindLayoutCopies(const Facts& facts) {
  const pb::OpColumns& ops = facts.capture.ops.columns;
  if (ops.layout_ps().empty()) return {};
  const OpWaste copies(facts, [&](uint32_t op) {
    return std::min(At(ops.layout_ps(), op), At(ops.self_ps(), op) - At(ops.recompute_ps(), op));
  });
  if (copies.empty()) return {};
  return {copies.ClaimOf(
      absl::StrCat("Copies and transposes that compute nothing take ", copies.Amount(),
                   ". The largest is ", copies.DescribeLargest(), "."),
      {.cause = "copies and transposes that compute nothing",
       .assumes = "Between half and all of them can go.",
       .least_share = 0.5})};
}

std::vector<Claim> FindPadding(const Facts& facts) {
  const pb::OpColumns& ops = facts.capture.ops.columns;
  if (ops.padding_ps().empty()) return {};
  const OpWaste padding(facts, [&](uint32_t op) {
    return std::min(At(ops.padding_ps(), op),
                    At(ops.self_ps(), op) - At(ops.recompute_ps(), op) - At(ops.layout_ps(), op));
  });
  if (padding.empty()) return {};
  const std::optional<double> percent =
      Percent(static_cast<double>(At(ops.padding_ps(), padding.largest())),
              static_cast<double>(At(ops.self_ps(), padding.largest())));
  return {padding.ClaimOf(
      absl::StrCat("Padding arrays to the TPU's tiles costs up to ", padding.Amount(),
                   ". Most is in ", padding.DescribeLargest(), ", whose operands and results are ",
                   HumanPercent(percent.value_or(0)), " padding."),
      {.cause = "padding to the TPU's tiles",
       .assumes = "An op's time falls with its bytes, or half as fast.",
       .least_share = 0.5})};
}

// The share of an op's time at the peak that its products would save as the `faster` type.
double ShareSavedAs(hlo::MatmulType faster, const Ops& ops, uint32_t op) {
  const std::optional<double> faster_peak = ops.peaks.FlopsPerSecond(faster);
  double saved_ps = 0;
  ops.ForEachProduct(op, [&](const Product& product) {
    const std::optional<double> peak = ops.peaks.FlopsPerSecond(product.type);
    if ((product.type == hlo::MatmulType::kF32 || product.type == hlo::MatmulType::kTf32) && peak &&
        faster_peak)
      saved_ps += product.flops * (1e12 / *peak - 1e12 / *faster_peak);
  });
  return saved_ps > 0 ? saved_ps / ops.ComputePs(op).value_or(INFINITY) : 0;
}

std::vector<Claim> FindWideProducts(const Facts& facts) {
  using enum hlo::MatmulType;
  const Ops& ops = facts.capture.ops;
  const std::optional<double> f32_peak = ops.peaks.FlopsPerSecond(kF32);
  if (ops.peaks.flops_by_type.empty() || !f32_peak) return {};
  // Without shapes, the kernels of cuBLAS and cuDNN still tell their arithmetic.
  const KernelShares in_f32(ops, "sgemm|_scudnn_|f32f32_f32f32");
  const auto share_saved = [&](hlo::MatmulType faster, uint32_t op) {
    if (in_f32[op] == 0 || ops.MatmulFlops(op)) return ShareSavedAs(faster, ops, op);
    return in_f32[op] * (1 - *f32_peak / ops.peaks.FlopsPerSecond(faster).value_or(*f32_peak));
  };
  const OpWaste saving(facts,
                       [&](uint32_t op) { return UsefulPs(ops, op) * share_saved(k16Bit, op); });
  if (saving.empty()) return {};
  const OpWaste spent(facts, [&](uint32_t op) {
    return share_saved(k16Bit, op) > 0
               ? (ops.MatmulFlops(op) ? 1 : in_f32[op]) * static_cast<double>(ops.self_ps(op))
               : 0;
  });
  // PyTorch's switch governs neither convolutions nor fused attention.
  const OpWaste by_tf32(facts, [&](uint32_t op) {
    const bool has_switch =
        !absl::StartsWith(ops.name(op), "aten::") || absl::StrContains(ops.name(op), "mm");
    return has_switch ? UsefulPs(ops, op) * share_saved(kTf32, op) : 0;
  });
  const bool lacks_tf32 = 2 * by_tf32.ps() >= saving.ps();
  Claim claim = saving.ClaimOf(
      absl::StrCat("Matrix products in 32 bits take ", spent.Amount(),
                   ". At this device's 16-bit rate, up to ", saving.Amount(), " would be saved.",
                   lacks_tf32
                       ? absl::StrCat(" They run without TF32, which alone would save up to ",
                                      by_tf32.Amount(), ".")
                       : "",
                   " The largest is ", saving.DescribeLargest(), "."),
      {.cause =
           lacks_tf32 ? "matrix products in 32 bits without TF32" : "matrix products in 32 bits",
       .assumes =
           "They reach the same share of the 16-bit peak as of today's, or gain half as much.",
       .least_share = 0.5});
  if (lacks_tf32) claim.advice_key = "without TF32";
  return {std::move(claim)};
}

std::vector<Claim> FindCallbacks(const Facts& facts) {
  const Ops& ops = facts.capture.ops;
  const OpWaste callbacks(facts,
                          [&](uint32_t op) { return ops.CallsPython(op) ? UsefulPs(ops, op) : 0; });
  if (callbacks.empty()) return {};
  return {callbacks.ClaimOf(
      absl::StrCat("Calls back into Python take ", callbacks.Amount(), ". The longest is ",
                   callbacks.DescribeLargest(), "."),
      {.cause = "calls from the compiled program back into Python", .fit = Repair::kExact})};
}

// Well-tuned kernels reach half of their roofline or more.
constexpr double kFarBelowRooflinePercent = 25;

double PsAboveRoofline(const Ops& ops, uint32_t op) {
  const double percent = ops.RooflineOf(op).value_or(Roofline()).percent.value_or(100);
  if (percent >= kFarBelowRooflinePercent || ops.CallsPython(op) || IsTooShortToRate(ops, op) ||
      MisalignedSize(ops, op) > 0)
    return 0;
  return UsefulPs(ops, op) * (1 - ShareSavedAs(hlo::MatmulType::k16Bit, ops, op)) *
         (1 - percent / 100);
}

// The layers of a model repeat a line's ops, so the ops of the costliest line count together.
std::vector<Claim> FindSlowOps(const Facts& facts) {
  const Ops& ops = facts.capture.ops;
  if (!ops.peaks.bytes_per_s || ops.columns.bytes().empty()) return {};
  // A Python frame may be a whole function.
  const auto place_of = [&](uint32_t op) {
    const bool has_line =
        At(ops.columns.location(), op) != 0 && !TraitsOf(facts.capture.framework).calls_each_op;
    return At(has_line ? ops.columns.location() : ops.columns.name(), op);
  };
  std::vector<float> ps_by_place(ops.texts.size());
  for (uint32_t op = 0; op < ops.size(); ++op) {
    if (ops.IsMainWork(op))
      ps_by_place[place_of(op)] +=
          static_cast<float>(facts.capture.PerStepPs(op, PsAboveRoofline(ops, op)));
  }
  const auto worst = std::ranges::max_element(ps_by_place) - ps_by_place.begin();
  const OpWaste slow(
      facts, [&](uint32_t op) { return place_of(op) == worst ? PsAboveRoofline(ops, op) : 0; });
  if (slow.empty()) return {};
  Claim claim =
      slow.ClaimOf(absl::StrCat(slow.DescribeLargest(), " reaches less than ",
                                HumanPercent(kFarBelowRooflinePercent),
                                " of what the device could do with its FLOPs and bytes. It and the "
                                "ops like it could save up to ",
                                slow.Amount(), "."),
                   {.cause = absl::StrCat(ops.name(slow.largest()), ", far below its roofline"),
                    .assumes = "A kernel exists that reaches the roofline. There may be none.",
                    .least_share = 0});
  claim.repair->fit = Repair::kLastResort;
  return {std::move(claim)};
}

std::vector<Claim> FindDominantCollective(const Facts& facts) {
  const Ops& ops = facts.capture.ops;
  int64_t all_ps = 0;
  for (const RanCollective& one : facts.collectives) all_ps += one.exposed_ps;
  if (all_ps <= 0) return {};
  const RanCollective& first = facts.collectives[0];
  // Where nothing is known of the collective, collective_bound says all there is to say.
  if (2 * first.exposed_ps < all_ps || !first.operand_bytes || first.calls <= 0) return {};
  const OpWaste exposed(facts, [&](uint32_t op) { return op == first.op ? first.exposed_ps : 0; });
  if (exposed.empty()) return {};
  const auto change = [own = first.ops](const Work& work) {
    return Effect{work.kind == Cause::kCollective && std::ranges::count(own, work.op) > 0 ? 0.0
                                                                                          : 1.0};
  };
  Claim claim = exposed.ClaimOf(
      absl::StrCat(
          "No compute hides ", exposed.Amount(), " of one collective: ", ops.Describe(first.op),
          ", which exchanges ", HumanBytes(*first.operand_bytes / static_cast<double>(first.calls)),
          " a call",
          first.group_size > 0 ? absl::StrCat(" among ", first.group_size, " devices") : "", "."),
      {.cause = absl::StrCat(
           "the collective ", ops.name(first.op),
           facts.lacks_hosts ? ", or waiting there for hosts that were not profiled" : ""),
       .change = change,
       .assumes =
           "Sending half the bytes saves half of this, and hiding it behind compute saves all.",
       .least_share = 0.5});
  claim.finding.evidence.table = "collectives";
  claim.repair->ledger_ps = std::min(claim.repair->ledger_ps, facts.Sum(kExchanging).idle_ps);
  if (facts.lacks_hosts)
    claim.finding.advice = "Profile every host, to see whether one of them is late. ";
  return {std::move(claim)};
}

}  // namespace

std::vector<ProfileRule> OpRules() {
  return {
      {{"recomputation",
        WhenWasted("The forward pass is run again"),
        {{"",
          "That is the price of saving memory. If there is room, checkpoint fewer layers, or keep "
          "the results of matrix products."}}},
       FindRecomputation},
      {{"layout_copies",
        WhenWasted("Copies and transposes within a device"),
        {{"",
          "Keep those arrays in the order of axes that their users need, such as channels last for "
          "convolutions. Donate the arguments that are updated in place, and let a loop carry or "
          "stack less."},
         {"PyTorch",
          "Keep those tensors in the order of axes that their users need. For convolutions, move "
          "the model and its input to `memory_format=torch.channels_last`."}}},
       FindLayoutCopies},
      {{"tile_padding",
        WhenWasted("Padding to a TPU's tiles"),
        {{"",
          "Make the last axis of those arrays a multiple of 128 and the one before it a multiple "
          "of 8, or move a long axis to the end."}}},
       FindPadding},
      {{"f32_matmul",
        WhenWasted("What 16 bits would save in matrix products"),
        {{"",
          "If the model allows it, give the products bfloat16 or float16 operands (mixed "
          "precision), and keep the weights' master copy in 32 bits."},
         {"PyTorch",
          "If the model allows it, run the forward pass under `torch.autocast` with bfloat16 or "
          "float16."},
         {"PyTorch without TF32",
          "Call `torch.set_float32_matmul_precision(\"high\")` to allow TF32. For the whole "
          "saving, run the forward pass under `torch.autocast` with bfloat16."},
         {"without TF32",
          "Ask for the highest precision only in the products that need it, and the others use "
          "TF32. For the whole saving, give them bfloat16 operands."}}},
       FindWideProducts},
      {{"python_callback",
        WhenWasted("Calls from a program back into Python, as by `jax.debug.print`"),
        {{"",
          "The program waits for each. Write that code with the framework's ops, move it out of "
          "the step, or call it less often."}}},
       FindCallbacks},
      {{"below_roofline",
        WhenWasted(absl::StrCat("What a line's ops lose by reaching under ",
                                kFarBelowRooflinePercent, "% of their roofline")),
        {{"",
          "Look at its shapes with `tbforge query PATH scope -select instruction`. Small or odd "
          "sizes, and gathers and scatters, leave most of a device idle."},
         {"PyTorch",
          "Look at its shapes in the ops table. Small or odd sizes, and gathers and scatters, "
          "leave most of a device idle."}}},
       FindSlowOps},
      {{"dominant_collective",
        WhenWasted("One collective has half of all exposed time"),
        {{"",
          "Its time includes waiting for the slowest device, so first see whether its bus "
          "bandwidth is near that of the link. If it is, send a narrower type, shard so that less "
          "is exchanged, or split it so that it overlaps with compute."}}},
       FindDominantCollective},
  };
}

}  // namespace tbforge::profile
