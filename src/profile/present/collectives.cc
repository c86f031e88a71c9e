#include "profile/present/collectives.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/units.h"
#include "profile/cost_totals.h"
#include "profile/present/present.h"
#include "profile/wide_sum.h"
#include "programs/present.h"
#include "report/scope.h"

namespace tbforge::profile {
namespace {

RanCollective JoinParts(absl::Span<const OpTotals* const> parts) {
  RanCollective joined;
  OpTotals sum;
  const bool has_start = std::ranges::any_of(
      parts, [](const OpTotals* op) { return op->collective->start_name().empty(); });
  for (const OpTotals* op : parts) {
    joined.total_ps += op->self_ps;
    joined.exposed_ps += op->collective->exposed_ps();
    if (!op->collective->start_name().empty()) {
      joined.is_timed_whole = false;
      if (has_start) continue;
    }
    AddCollective(*op->collective, sum);
    joined.calls += op->calls;
    joined.step_calls += op->step_calls;
    if (joined.op == nullptr || op->self_ps > joined.op->self_ps) joined.op = op;
  }
  joined.totals = *sum.collective;
  if (joined.totals.async_ps() > 0) {
    joined.total_ps = joined.totals.async_ps();
    joined.exposed_ps = joined.totals.async_exposed_ps();
    joined.is_timed_whole = true;
  }
  return joined;
}

}  // namespace

std::vector<RanCollective> RankCollectives(const Capture& capture) {
  const auto& ops = capture.ops;
  // Where devices run collectives, the host's ops of that kind only start them.
  const bool are_on_devices =
      std::ranges::any_of(ops, [](const OpTotals& op) { return op.collective && op.on_device; });
  std::map<std::pair<absl::string_view, absl::string_view>, std::vector<const OpTotals*>> parts;
  for (const OpTotals& op : ops) {
    if (!op.collective || op.on_device != are_on_devices || op.on_helper_core) continue;
    const std::string& start = op.collective->start_name();
    parts[{op.module, start.empty() ? op.name : absl::string_view(start)}].push_back(&op);
  }
  std::vector<RanCollective> ranked;
  ranked.reserve(parts.size());
  for (const auto& [key, own] : parts) ranked.push_back(JoinParts(own));
  std::ranges::stable_sort(ranked, std::greater(), &RanCollective::exposed_ps);
  return ranked;
}

void PresentCollectives(const Capture& capture, Report& report) {
  Table table(programs::CollectivesHeading());
  for (const RanCollective& one : RankCollectives(capture)) {
    const pb::CollectiveTotals& totals = one.totals;
    const bool has_bytes = totals.has_operand_bytes() && one.calls > 0;
    const bool has_rate = totals.has_bus_bytes() && one.is_timed_whole && one.total_ps > 0;
    table.AddRow({TextOrUnknown(one.op->module), one.op->name, TextOrUnknown(totals.kind()),
                  TextOrUnknown(ScopeOf(one.op->framework_name).path),
                  totals.group_size() > 0 ? Cell(totals.group_size()) : Cell(), one.calls,
                  has_bytes
                      ? Cell(static_cast<int64_t>(ValueOf(totals.operand_bytes()) / one.calls))
                      : Cell(),
                  PsToUs(one.total_ps), PsToUs(one.exposed_ps),
                  has_rate ? Cell(static_cast<double>(ValueOf(totals.bus_bytes())) * 1e12 /
                                  static_cast<double>(one.total_ps))
                           : Cell(),
                  TextOrUnknown(one.op->location)});
  }
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile
