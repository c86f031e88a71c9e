#include "rules/op_waste.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "capture/replay/what_if.h"
#include "model/cause.h"
#include "proto/op_store.pb.h"
#include "report/report.h"
#include "store/columns.h"

namespace tbforge::profile {

std::string WhenWasted(absl::string_view what) {
  return absl::StrCat(what, ", from ", kWastePercent, "% of the step or if its repair pays.");
}

OpWaste::OpWaste(const Facts& facts, OpTime ps_of) : facts_(facts), ps_of_(std::move(ps_of)) {
  const Ops& ops = facts.capture.ops;
  std::pair<double, double> most;
  for (uint32_t op = 0; op < ops.size(); ++op) {
    const double ps = ops.IsMainWork(op) ? ps_of_(op) : 0;
    if (ps <= 0) continue;
    const std::pair own(facts.capture.PerStepPs(op, ps), ps);
    ps_ += ps;
    step_ps_ += own.first;
    if (own > most) std::tie(most, largest_) = std::pair(own, op);
  }
}

// A CPU's ops overlap, so that they can add up to more than the step.
double OpWaste::percent() const {
  const Capture& capture = facts_.capture;
  return (capture.op_step_ps > 0
              ? Percent(step_ps_, std::max(capture.op_step_ps, capture.steady_step_ps))
              : Percent(ps_, capture.op_ps))
      .value_or(0);
}

std::string OpWaste::Amount() const {
  return facts_.capture.op_step_ps > 0
             ? absl::StrCat(HumanPs(step_ps_), " a step (", HumanPercent(percent()), ")")
             : absl::StrCat(HumanPs(ps_), " (", HumanPercent(percent()), " of the op time)");
}

Claim OpWaste::ClaimOf(std::string message, Repair repair) const {
  const Capture& capture = facts_.capture;
  const Ops& ops = capture.ops;
  Finding finding = {.message = std::move(message),
                     .subject = std::string(ops.name(largest_)),
                     .evidence = {"ops", {{"name", std::string(ops.name(largest_))}}},
                     .location = std::string(ops.location(largest_))};
  if (!ops.module(largest_).empty())
    finding.evidence.row_key["module"] = std::string(ops.module(largest_));

  repair.most_ps = step_ps_;
  repair.ledger_ps =
      step_ps_ * std::min(capture.MeanPs(kDeviceWork) / std::max(capture.op_step_ps, 1.0), 1.0);
  repair.fit = std::max(repair.fit, Repair::kSpecific);
  if (!repair.change && IsWorthFixing(repair.most_ps, facts_.step_ps))
    repair.change = ChangeOfOps(capture, [&](uint32_t op) {
      return ps_of_(op) / std::max(static_cast<double>(ops.self_ps(op)), 1.0);
    });
  const bool stands = percent() >= kWastePercent && (step_ps_ == 0 || step_ps_ >= kWastePs);
  return {std::move(finding), "", stands ? Claim::kAlways : Claim::kOnlyAsRow, std::move(repair)};
}

double UsefulPs(const Ops& ops, uint32_t op) {
  const pb::OpColumns& all = ops.columns;
  return static_cast<double>(std::max<int64_t>(ops.self_ps(op) - store::At(all.recompute_ps(), op) -
                                                   store::At(all.layout_ps(), op) -
                                                   store::At(all.padding_ps(), op),
                                               0));
}

}  // namespace tbforge::profile
