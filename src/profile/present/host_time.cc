// The time of the user's annotations and Python functions, and the stalls that they cause.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/code_totals.h"
#include "profile/present/advice.h"
#include "profile/present/opportunities.h"
#include "profile/present/present.h"
#include "profile/present/stall_causes.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

std::vector<pb::CodeTotals> SumByFunction(const pb::ProfilePartial& measured) {
  std::map<std::pair<absl::string_view, absl::string_view>, pb::CodeTotals> by_name;
  for (const pb::CodeTotals& node : measured.code()) {
    pb::CodeTotals part = node;
    if (node.is_recursive()) {
      part.clear_total_ps();
      if (part.has_stall_ps()) part.set_stall_ps(0);
    }
    if (const auto [entry, is_new] = by_name.try_emplace({node.name(), node.location()}, part);
        !is_new)
      AddCode(part, entry->second);
  }
  std::vector<pb::CodeTotals> rows;
  rows.reserve(by_name.size());
  for (auto& [name, totals] : by_name) rows.push_back(std::move(totals));
  std::ranges::stable_sort(rows, std::greater(), [](const pb::CodeTotals& row) {
    return std::pair(row.self_stall_ps(), row.total_ps());
  });
  return rows;
}

Table HostTimeTable(const pb::ProfilePartial& measured, bool has_stalls) {
  Table table({.name = "host_time",
               .title = "Time in the user's code",
               .description = "The annotations and Python functions of the training thread, over "
                              "the whole profile and all hosts. The stall is the part in which no "
                              "device worked, and the own stall leaves out what they call.",
               .columns = {{"name"},
                           {"location"},
                           {"kind", Unit::kNone, true},
                           {"calls"},
                           {"total_us", Unit::kMicros},
                           {"stall_us", Unit::kMicros},
                           {"own_stall_us", Unit::kMicros}},
               .overview_rows = has_stalls ? 5U : 0U,
               .keys = {"name", "location"}});
  for (const pb::CodeTotals& row : SumByFunction(measured)) {
    const auto if_known = [&row](int64_t ps) {
      return row.has_stall_ps() ? Cell(PsToUs(ps)) : Cell();
    };
    table.AddRow({row.name(), TextOrUnknown(row.location()),
                  absl::AsciiStrToLower(pb::CodeTotals::Kind_Name(row.kind())), row.calls(),
                  PsToUs(row.total_ps()), if_known(row.stall_ps()), if_known(row.self_stall_ps())});
  }
  return table;
}

Finding StallFinding(const Capture& capture, const CauseTotal& total) {
  const bool is_rare = 2 * total.steps <= std::ssize(capture.steps);
  const double percent = Percent(total.ps, *capture.mean_period_us * kPsPerUs *
                                               static_cast<double>(capture.steps.size()))
                             .value_or(0);
  const std::string steps = Counted(std::ssize(capture.steps), "step");
  const std::string spread = total.steps == std::ssize(capture.steps)
                                 ? absl::StrCat(" over ", steps)
                                 : absl::StrCat(", mostly in ", total.steps, " of ", steps);
  return {.code = "host_stall",
          .severity = total.ps >= kStallWarningPs ? Severity::kWarning : Severity::kInfo,
          .message = absl::StrCat(
              DescribeCode(total.cause), " keeps the devices idle ",
              HumanPercent(std::min(percent, 100.0)), " of the time: ", HumanPs(total.ps), spread,
              ", and longest in step ", total.longest_step, capture.OnHost(*total.longest_host),
              ", for ", HumanPs(static_cast<double>(total.longest_ps)), "."),
          .advice = std::string(StallAdvice(is_rare)),
          .subject = total.cause.name(),
          .step = total.longest_step,
          .evidence = {"host_time", {{"name", total.cause.name()}}}};
}

}  // namespace

void PresentHostTime(const Capture& capture, Report& report) {
  std::vector<Finding> findings;
  for (const CauseTotal& total : SumStallCauses(capture)) {
    if (!total.cause.name().empty() &&
        IsWorthFixing(capture, total.ps / kPsPerUs / static_cast<double>(capture.steps.size())))
      findings.push_back(StallFinding(capture, total));
  }
  report.tables.push_back(HostTimeTable(capture.measured, !findings.empty()));
  AddFindings(report, std::move(findings));

  std::map<std::string, double> self_us;
  bool has_functions = false;
  for (const pb::CodeTotals& node : capture.measured.code()) {
    self_us[node.path()] += PsToUs(node.self_ps());
    has_functions |= node.kind() == pb::CodeTotals::FUNCTION;
  }
  if (!self_us.empty())
    report.trees.push_back({.name = "host_time",
                            .title = "Time in the user's code",
                            .unit = Unit::kMicros,
                            .nodes = NestPaths(self_us, kCodePathSeparator),
                            .is_detail = true});
  if (has_functions)
    report.diagnostics.Note(
        "which Python files are the user's is inferred; the tracer also slows Python down");
}

}  // namespace tbforge::profile
