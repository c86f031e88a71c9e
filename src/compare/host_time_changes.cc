#include "compare/host_time_changes.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "compare/function_order.h"
#include "compare/op_changes.h"
#include "compare/rules.h"

namespace tbforge::compare {
namespace {

// The time of a Python function has no known spread, so its threshold is wide.
constexpr StepThreshold kStallThreshold = {.factor = 1.5, .floor_us = 200, .share_of_step = 0.05};

struct CodeChange {
  Change stall;
  Change total;
  absl::string_view location;
};

std::vector<std::pair<absl::string_view, CodeChange>> MatchCode(const StepStatistics& base,
                                                                const StepStatistics& next) {
  if (base.has_python_stacks() != next.has_python_stacks()) return {};
  std::map<std::pair<absl::string_view, size_t>, CodeChange> by_name;
  for (const auto& [profile, side] :
       {std::pair(&base, &Change::base), std::pair(&next, &Change::next)}) {
    const Table* table = profile->report().FindTable("host_time");
    // Where only one side recorded its code, all of that would seem new.
    if (table == nullptr || table->size() == 0 || profile->step_count() == 0) return {};
    const double steps = static_cast<double>(profile->step_count()) * profile->batches();
    const FunctionOrder order(profile->report(), (profile == &base ? next : base).report());
    for (size_t row = 0; row < table->size(); ++row) {
      const absl::string_view name = table->At(row, "name").text();
      CodeChange& change = by_name[{name, order.Of(name, table->At(row, "location").text())}];
      (change.stall.*side).value += table->At(row, "own_stall_us").number().value_or(0) / steps;
      (change.total.*side).value += table->At(row, "total_us").number().value_or(0) / steps;
      change.location = table->At(row, "location").text();
    }
  }
  std::vector<std::pair<absl::string_view, CodeChange>> rows;
  rows.reserve(by_name.size());
  for (const auto& [key, change] : by_name) rows.emplace_back(key.first, change);
  std::ranges::stable_sort(rows, std::greater(),
                           [](const auto& row) { return row.second.stall.delta(); });
  return rows;
}

}  // namespace

void CompareHostTime(const StepStatistics& base, const StepStatistics& next, Report& diff) {
  Table table = MakeTimeChanges(
      {"host_time_changes",
       "Stalls in the user's code",
       "The time per step for which each annotation or function itself kept the devices idle.",
       {{"name"}},
       5},
      {{"location"},
       {"base_total_us", Unit::kMicros, true},
       {"new_total_us", Unit::kMicros, true}});
  const std::optional<Change> period = ChangeOfFigure(base, next, "mean_step_period_us");
  const Threshold threshold =
      kStallThreshold.For(period ? std::max(period->base.value, period->next.value) : 0);
  for (const auto& [name, change] : MatchCode(base, next)) {
    const bool is_significant = change.stall.Exceeds(threshold);
    AddTimeChange(
        {name}, change.stall, is_significant, table,
        {TextOrUnknown(change.location), change.total.base.value, change.total.next.value});
    if (!is_significant) continue;
    const bool is_longer = change.stall.delta() > 0;
    diff.findings.push_back(
        (is_longer ? kLongerStall : kShorterStall)
            .Raise({.severity = is_longer ? Severity::kWarning : Severity::kInfo,
                    .message = absl::StrCat("The stall in ", name, " went ",
                                            change.stall.Describe(Unit::kMicros), " per step."),
                    .subject = std::string(name),
                    .evidence = {"host_time_changes", {{"name", std::string(name)}}},
                    .location = std::string(change.location)}));
  }
  diff.tables.push_back(std::move(table));
}

}  // namespace tbforge::compare
