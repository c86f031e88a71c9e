#include "profile/present/waste.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/collectives.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"
#include "profile/wide_sum.h"
#include "report/scope.h"

namespace tbforge::profile {
namespace {

// What recomputation, copies and padding leave of an op's time.
double UsefulPs(const OpTotals& op) {
  return static_cast<double>(
      std::max<int64_t>(op.self_ps - op.recompute_ps - op.layout_ps - op.padding_ps, 0));
}

bool CallsPython(const OpTotals& op) {
  return op.type == "PyFunc" || op.type == "EagerPyFunc" ||
         (op.type == "custom-call" && absl::EndsWith(op.framework_name, "_callback"));
}

// Time of one kind, summed over ops.
struct Tally {
  double ps = 0;  // In the whole profile.
  double step_us = 0;
  const OpTotals* largest = nullptr;
};

std::string PlaceOfOp(const OpTotals& op) {
  const std::string scope = ScopeOf(op.framework_name).path;
  return absl::StrCat(op.name, scope.empty() ? "" : " in ", scope,
                      op.location.empty() ? "" : absl::StrCat(" (", op.location, ")"));
}

class WasteFinder {
 public:
  WasteFinder(const Capture& capture, const Peaks& peaks)
      : capture_(capture),
        peaks_(peaks),
        all_(Sum([](const OpTotals& op) { return static_cast<double>(op.self_ps); })) {}

  std::vector<Waste> Find() && {
    FindRecomputation();
    FindLayoutCopies();
    FindPadding();
    FindWideProducts();
    FindCallbacks();
    FindSlowOps();
    FindDominantCollective();
    return std::move(found_);
  }

 private:
  // Ops that run side by side add up to more than the time for which the devices work.
  double overlap_scale() const {
    const double working_ps = SumOverSteps(capture_, [](const pb::StepTimes& step) {
      return step.compute_ps() + step.collective_ps() + step.copy_ps();
    });
    return has_steps() && working_ps > 0
               ? std::min(working_ps / kPsPerUs / static_cast<double>(capture_.steps.size()) /
                              all_.step_us,
                          1.0)
               : 1;
  }

  bool has_steps() const { return all_.step_us > 0; }

  Tally Sum(absl::FunctionRef<double(const OpTotals&)> ps_of) const {
    Tally tally;
    std::pair<double, double> most;
    for (const OpTotals& op : capture_.ops) {
      const double ps = IsMainWork(capture_, op) ? ps_of(op) : 0;
      if (ps <= 0) continue;
      const std::pair own(PerStepUs(capture_, op, ps), ps);
      tally.ps += ps;
      tally.step_us += own.first;
      if (own > most) std::tie(most, tally.largest) = std::pair(own, &op);
    }
    return tally;
  }

  // A CPU's ops overlap, so that they can add up to more than the step.
  double PercentOf(const Tally& tally) const {
    return (has_steps() ? Percent(tally.step_us,
                                  std::max(all_.step_us, capture_.mean_period_us.value_or(0)))
                        : Percent(tally.ps, all_.ps))
        .value_or(0);
  }

  std::string Amount(const Tally& tally) const {
    return has_steps() ? absl::StrCat(HumanMicros(tally.step_us), " a step (",
                                      HumanPercent(PercentOf(tally)), ")")
                       : absl::StrCat(HumanPs(tally.ps), " (", HumanPercent(PercentOf(tally)),
                                      " of the op time)");
  }

  void Add(const Tally& saving, std::string cause, Finding finding) {
    const OpTotals& op = *saving.largest;
    finding.subject = std::string(op.name);
    if (finding.evidence.table.empty()) finding.evidence.table = "ops";
    finding.evidence.row_key = {{"name", finding.subject}};
    if (!op.module.empty()) finding.evidence.row_key["module"] = std::string(op.module);
    found_.push_back({std::move(finding), std::move(cause), std::string(op.location),
                      saving.step_us * overlap_scale(), PercentOf(saving)});
  }

  // The share of an op's time at the peak that its f32 products would save in 16 bits.
  double ShareSavedIn16Bits(const OpTotals& op) const {
    double saved_ps = 0;
    for (const pb::ProductTotals& product : op.products) {
      if (TypeOf(product) != hlo::MatmulType::kF32 && TypeOf(product) != hlo::MatmulType::kTf32)
        continue;
      const std::optional<double> peak = peaks_.FlopsPerSecond(TypeOf(product));
      if (peak && peaks_.flops_per_s())
        saved_ps += static_cast<double>(ValueOf(product.flops())) *
                    (1e12 / *peak - 1e12 / *peaks_.flops_per_s());
    }
    const double all_ps = peaks_.ComputePs(op);
    return saved_ps > 0 && all_ps > 0 ? saved_ps / all_ps : 0;
  }

  void FindWideProducts() {
    const Tally saving =
        Sum([this](const OpTotals& op) { return UsefulPs(op) * ShareSavedIn16Bits(op); });
    if (saving.largest == nullptr) return;
    const Tally spent = Sum([this](const OpTotals& op) {
      return ShareSavedIn16Bits(op) > 0 ? static_cast<double>(op.self_ps) : 0;
    });
    Add(saving, "matrix products in 32 bits",
        {.code = "f32_matmul",
         .message =
             absl::StrCat("Matrix products in 32 bits take ", Amount(spent),
                          ". At this device's 16-bit rate, up to ", Amount(saving),
                          " would be saved. The largest is ", PlaceOfOp(*saving.largest), "."),
         .advice = "If the model allows it, give the products bfloat16 or float16 operands "
                   "(mixed precision), and keep the weights' master copy in 32 bits."});
  }

  void FindRecomputation() {
    const Tally again =
        Sum([](const OpTotals& op) { return static_cast<double>(op.recompute_ps); });
    if (again.largest == nullptr) return;
    Add(again, "recomputing the forward pass",
        {.code = "recomputation",
         .message = absl::StrCat("Recomputing the forward pass takes ", Amount(again),
                                 ". The largest part is ", PlaceOfOp(*again.largest), "."),
         .advice = "That is the price of saving memory. If there is room, checkpoint fewer layers, "
                   "or keep the results of matrix products."});
  }

  // What an op would save at its roofline, if it is far below it.
  double PsAboveRoofline(const OpTotals& op) const {
    if (!op.has_bytes || UsefulPs(op) <= 0 || CallsPython(op)) return 0;
    const std::optional<Roofline> roofline =
        RooflineOf({.labels = {.type = op.type},
                    .figures = {.total_ticks = static_cast<double>(op.total_ps),
                                .bytes = static_cast<double>(op.bytes),
                                .peak_compute_ticks = peaks_.ComputePs(op)}},
                   peaks_);
    if (!roofline || roofline->percent.value_or(100) >= kFarBelowRooflinePercent) return 0;
    return UsefulPs(op) * (1 - ShareSavedIn16Bits(op)) * (1 - *roofline->percent / 100);
  }

  // The layers of a model repeat a line's ops, so the ops of the costliest line count together.
  void FindSlowOps() {
    const auto place_of = [](const OpTotals& op) {
      return op.location.empty() ? op.name : op.location;
    };
    std::map<absl::string_view, double> us_by_place;
    for (const OpTotals& op : capture_.ops) {
      if (const double ps = IsMainWork(capture_, op) ? PsAboveRoofline(op) : 0; ps > 0)
        us_by_place[place_of(op)] += PerStepUs(capture_, op, ps);
    }
    if (us_by_place.empty()) return;
    const absl::string_view worst =
        std::ranges::max_element(us_by_place, {}, [](const auto& entry) {
          return entry.second;
        })->first;
    const Tally slow =
        Sum([&](const OpTotals& op) { return place_of(op) == worst ? PsAboveRoofline(op) : 0; });
    Add(slow, absl::StrCat(slow.largest->name, ", far below its roofline"),
        {.code = "below_roofline",
         .message = absl::StrCat(PlaceOfOp(*slow.largest), " reaches less than ",
                                 HumanPercent(kFarBelowRooflinePercent),
                                 " of what the device could do with its FLOPs and bytes. It and "
                                 "the like ops of its line could save up to ",
                                 Amount(slow), "."),
         .advice = "Look at its shapes with `tbforge query PATH scope -select instruction`. Small "
                   "or odd sizes, and gathers and scatters, leave most of a device idle."});
  }

  void FindLayoutCopies() {
    const Tally copies = Sum([](const OpTotals& op) {
      return static_cast<double>(std::min(op.layout_ps, op.self_ps - op.recompute_ps));
    });
    if (copies.largest == nullptr) return;
    Add(copies, "copies and transposes that compute nothing",
        {.code = "layout_copies",
         .message = absl::StrCat("Copies and transposes that compute nothing take ", Amount(copies),
                                 ". The largest is ", PlaceOfOp(*copies.largest), "."),
         .advice = "Keep those arrays in the order of axes that their users need, such as channels "
                   "last for convolutions. Donate the arguments that are updated in place, and let "
                   "a loop carry or stack less."});
  }

  void FindCallbacks() {
    const Tally callbacks =
        Sum([](const OpTotals& op) { return CallsPython(op) ? UsefulPs(op) : 0; });
    if (callbacks.largest == nullptr) return;
    Add(callbacks, "calls from the compiled program back into Python",
        {.code = "python_callback",
         .message = absl::StrCat("Calls back into Python take ", Amount(callbacks),
                                 ". The longest is ", PlaceOfOp(*callbacks.largest), "."),
         .advice = "The program waits for each. Write that code with the framework's ops, move it "
                   "out of the step, or call it less often."});
  }

  void FindPadding() {
    const Tally padding = Sum([](const OpTotals& op) {
      return static_cast<double>(
          std::min(op.padding_ps, op.self_ps - op.recompute_ps - op.layout_ps));
    });
    if (padding.largest == nullptr) return;
    const OpTotals& op = *padding.largest;
    Add(padding, "padding to the TPU's tiles",
        {.code = "tile_padding",
         .message =
             absl::StrCat("Padding arrays to the TPU's tiles costs up to ", Amount(padding),
                          ". Most is in ", PlaceOfOp(op), ", whose operands and results are ",
                          HumanPercent(Percent(static_cast<double>(op.padding_ps),
                                               static_cast<double>(op.self_ps))
                                           .value_or(0)),
                          " padding."),
         .advice = "Make the last axis of those arrays a multiple of 128 and the one "
                   "before it a multiple of 8, or move a long axis to the end."});
  }

  void FindDominantCollective() {
    const std::vector<RanCollective> ranked = RankCollectives(capture_);
    double all_ps = 0;
    for (const RanCollective& one : ranked) all_ps += static_cast<double>(one.exposed_ps);
    if (all_ps <= 0) return;
    const RanCollective& first = ranked.front();
    const auto ps = static_cast<double>(first.exposed_ps);
    // Where nothing is known of the collective, collective_bound says all there is to say.
    if (Percent(ps, all_ps) < kDominantCollectivePercent || !first.totals.has_operand_bytes() ||
        first.calls <= 0)
      return;
    const Tally exposed = {ps, PerStepUs(capture_, *first.op, ps), first.op};
    const double bytes = static_cast<double>(ValueOf(first.totals.operand_bytes())) /
                         static_cast<double>(first.calls);
    Add(exposed, absl::StrCat("the collective ", first.op->name),
        {.code = "dominant_collective",
         .message = absl::StrCat(
             "No compute hides ", Amount(exposed), " of one collective: ", PlaceOfOp(*first.op),
             ", which exchanges ", HumanBytes(bytes), " a call",
             first.totals.group_size() > 0
                 ? absl::StrCat(" among ", first.totals.group_size(), " devices")
                 : "",
             "."),
         .advice = "Its time includes waiting for the slowest device, so first see whether its bus "
                   "bandwidth is near that of the link. If it is, send a narrower type, shard so "
                   "that less is exchanged, or split it so that it overlaps with compute.",
         .evidence = {.table = "collectives"}});
  }

  const Capture& capture_;
  const Peaks& peaks_;
  const Tally all_;
  std::vector<Waste> found_;
};

}  // namespace

double PerStepUs(const Capture& capture, const OpTotals& op, double ps) {
  if (op.self_ps <= 0 || capture.summed_steps == 0) return 0;
  const double in_steps = static_cast<double>(op.step_self_ps) / static_cast<double>(op.self_ps);
  const auto devices = static_cast<double>(capture.device_count > 0 ? capture.device_count
                                                                    : std::ssize(capture.hosts));
  return ps / kPsPerUs * in_steps / StepsPerHost(capture) / devices;
}

std::vector<Waste> FindWaste(const Capture& capture, const Peaks& peaks) {
  return WasteFinder(capture, peaks).Find();
}

void PresentWaste(absl::Span<const Waste> all, Report& report) {
  for (const Waste& waste : all) {
    const bool is_short = waste.step_us > 0 && waste.step_us * kPsPerUs < kWastePs;
    if (waste.percent >= kWastePercent && !is_short) report.findings.push_back(waste.finding);
  }
}

}  // namespace tbforge::profile
