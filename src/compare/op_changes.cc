#include "compare/op_changes.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/text.h"
#include "base/text_order.h"
#include "base/units.h"
#include "compare/rules.h"
#include "report/scope.h"
#include "report/view.h"

namespace tbforge::compare {
namespace {

struct OpRows {
  explicit OpRows(const OpComparison& ops) : ops(ops) {}

  size_t size() const { return ops.changes().size(); }
  uint32_t operator[](size_t row) const { return static_cast<uint32_t>(row); }
  const OpChange& at(uint32_t row) const { return ops.changes()[row]; }
  OpNames names(uint32_t row) const { return ops.NamesOf(at(row)); }
  Cell base_name(uint32_t row) const {
    return at(row).ops.base != nullptr ? ops.base().NamesOf(*at(row).ops.base).name : Cell();
  }
  absl::string_view status(uint32_t row) const {
    if (at(row).ops.base == nullptr) return "added";
    if (at(row).ops.next == nullptr) return "removed";
    return base_name(row).text() == names(row).name ? "kept" : "renamed";
  }

  const OpComparison& ops;
};

Table OpTable(const std::shared_ptr<const OpComparison>& ops, absl::string_view per) {
  using Rows = const OpRows&;
  return MakeView<OpRows>(
      {.name = "op_changes",
       .title = ops->is_by_kernel() ? "Kernels" : "Ops",
       .description =
           absl::StrCat("Self time ", per, ", from the largest rise to the largest fall."),
       .overview_rows = 10},
      ops,
      {{{"name"}, [](Rows rows, uint32_t i) -> Cell { return rows.names(i).name; }},
       {{"type"}, [](Rows rows, uint32_t i) { return TextOrUnknown(rows.names(i).type); }},
       {{"base_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return rows.at(i).time().base.value; }},
       {{"new_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return rows.at(i).time().next.value; }},
       {{"delta_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return rows.at(i).delta_us; }},
       {kChangePercent, [](Rows rows, uint32_t i) -> Cell { return rows.at(i).time().percent(); }},
       {{"significant"}, [](Rows rows, uint32_t i) -> Cell { return rows.at(i).is_significant; }},
       {{"status"}, [](Rows rows, uint32_t i) -> Cell { return rows.status(i); }},
       {{"placement"},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.names(i).placement); }},
       {{"module", Unit::kNone, true},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.names(i).module); }},
       {{"scope"}, [](Rows rows, uint32_t i) { return TextOrUnknown(rows.names(i).scope); }},
       {{"base_name", Unit::kNone, true}, [](Rows rows, uint32_t i) { return rows.base_name(i); }},
       {{"noise_us", Unit::kMicros, true},
        [](Rows rows, uint32_t i) -> Cell {
          const Change time = rows.at(i).time();
          return Noise(time.base, time.next);
        }},
       {{"is_kernel", Unit::kNone, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.at(i).op().is_kernel; }}});
}

void Add(const Measurement& part, Measurement& sum) {
  sum = {sum.value + part.value, sum.variance + part.variance, part.samples};
}

// Ops that do other work explain a layer's change if theirs is within this factor of it.
constexpr double kExplainingFactor = 2;

// By scope, with those inside it.
absl::flat_hash_map<absl::string_view, double> SumChangesOfWork(const OpComparison& ops) {
  absl::flat_hash_map<absl::string_view, double> significant_us;
  for (const OpChange& change : ops.changes()) {
    if (!change.is_significant || change.op().is_on_device != ops.has_device() ||
        !change.follows_work())
      continue;
    const absl::string_view path =
        (change.ops.next != nullptr ? ops.next() : ops.base()).ScopeOf(change.op());
    ForEachLevel(path, [&](absl::string_view level) { significant_us[level] += change.delta_us; });
  }
  return significant_us;
}

// Made from the ops rather than the `scopes` tables, which include time outside the steps.
Table ScopeTable(const OpComparison& ops, absl::string_view per) {
  std::vector<std::pair<absl::string_view, Change>> rows;
  absl::flat_hash_map<absl::string_view, size_t> places;
  places.reserve(ops.next().scopes.size());
  rows.reserve(2 * ops.next().scopes.size());
  for (const auto& [list, side] :
       {std::pair(&ops.base(), &Change::base), std::pair(&ops.next(), &Change::next)}) {
    std::vector<std::optional<Measurement>> own(list->scopes.size());
    for (const OpTiming& op : list->timings) {
      if (op.is_on_device == ops.has_device())
        Add(op.time_us(), own[op.scope] ? *own[op.scope] : own[op.scope].emplace());
    }
    for (size_t scope = 0; scope < own.size(); ++scope) {
      if (!own[scope]) continue;
      const auto member = side;
      ForEachLevel(list->scopes[scope], [&](absl::string_view level) {
        const auto [place, is_new] = places.try_emplace(level, rows.size());
        if (is_new) rows.emplace_back(level, Change());
        Add(*own[scope], rows[place->second].second.*member);
      });
    }
  }
  // A layer has changed too if most of its change is that of ops which do other work.
  const auto significant_us = SumChangesOfWork(ops);
  std::vector<std::tuple<double, TextKey, const Change*>> ranked;
  ranked.reserve(rows.size());
  for (const auto& [path, change] : rows)
    ranked.emplace_back(-change.delta(), TextKey{path}, &change);
  std::ranges::sort(ranked);
  Table table =
      MakeTimeChanges({"scope_changes",
                       "Layers",
                       absl::StrCat("Op time ", per, " in each name scope and those inside it."),
                       {{"scope"}},
                       5});
  for (const auto& [rank, scope, change] : ranked) {
    const auto own = significant_us.find(scope.text);
    const bool is_explained = own != significant_us.end() && change->delta() != 0 &&
                              own->second / change->delta() > 1 / kExplainingFactor &&
                              own->second / change->delta() < kExplainingFactor;
    AddTimeChange({scope.text}, *change,
                  is_explained || ops.drift(ops.has_device()).StandsOut(*change), table);
  }
  return table;
}

void AddOpFindings(const OpComparison& ops, absl::string_view per, Report& diff) {
  constexpr size_t kMostFindings = 20;
  std::vector<size_t> rows;
  for (size_t row = 0; row < ops.changes().size(); ++row) {
    if (ops.changes()[row].is_significant) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [&](size_t row) { return std::abs(ops.changes()[row].delta_us); });
  for (const size_t row : absl::MakeConstSpan(rows).subspan(0, kMostFindings)) {
    const OpChange& change = ops.changes()[row];
    const std::string amount = absl::StrCat(HumanMicros(std::abs(change.delta_us)), " ", per);
    const std::string what =
        change.ops.base == nullptr ? "is new, and takes " + amount
        : change.ops.next == nullptr
            ? "is gone, which saves " + amount
            : absl::StrCat("went ", change.time().Describe(Unit::kMicros), " ", per);
    const OpNames names = ops.NamesOf(change);
    const bool is_slower = change.delta_us > 0;
    diff.findings.push_back(
        (is_slower ? kOpSlower : kOpFaster)
            .Raise({.severity = is_slower ? Severity::kWarning : Severity::kInfo,
                    .message = absl::StrCat(DescribeOp(names), " ", what, "."),
                    .subject = std::string(names.name),
                    .evidence = {.table = "op_changes", .row = row}}));
  }
  if (rows.size() <= kMostFindings) return;
  diff.diagnostics.Note("significant op changes without a finding; op_changes has them all",
                        static_cast<int64_t>(rows.size() - kMostFindings));
}

// The report of a profile without steps knows its framework, and so how to mark them.
std::string AdviceOnSteps(const StepStatistics& profile) {
  const std::vector<Finding>& findings = profile.report().findings;
  const auto found = std::ranges::find(findings, "no_step_markers", &Finding::code);
  return found == findings.end() ? "" : found->advice;
}

}  // namespace

std::string DescribeOp(const OpNames& names) {
  constexpr size_t kMostCharacters = 100;  // The name of a kernel may fill a screen.
  const bool names_scope = names.scope.empty() || absl::StartsWith(names.name, names.scope);
  return absl::StrCat(Shorten(RepairUtf8(names.name), kMostCharacters), names_scope ? "" : " in ",
                      names_scope ? "" : names.scope);
}

Table MakeTimeChanges(TableHeading labels, const std::vector<Column>& more) {
  labels.columns.insert(labels.columns.end(), {{"base_us", Unit::kMicros},
                                               {"new_us", Unit::kMicros},
                                               {"delta_us", Unit::kMicros},
                                               kChangePercent,
                                               {"significant"}});
  labels.columns.insert(labels.columns.end(), more.begin(), more.end());
  return Table(std::move(labels));
}

void AddTimeChange(std::vector<Cell> labels, const Change& change,
                   std::optional<bool> is_significant, Table& table,
                   const std::vector<Cell>& more) {
  labels.insert(labels.end(), {change.base.value, change.next.value, change.delta(),
                               change.percent(), is_significant});
  labels.insert(labels.end(), more.begin(), more.end());
  table.AddRow(labels);
}

void CompareOps(const StepStatistics& base, const StepStatistics& next,
                const std::shared_ptr<const OpComparison>& ops, Report& diff) {
  const Basis basis = ops->basis();
  diff.diagnostics.Merge(ops->notes());
  const absl::string_view per = basis == Basis::kTotals ? "in the whole profile" : "per step";
  diff.tables.push_back(OpTable(ops, per));
  diff.tables.push_back(ScopeTable(*ops, per));
  if (ops->changes().empty()) return;
  if (basis == Basis::kTotals) {
    diff.findings.push_back(kTotalsCompared.Raise(
        {.severity = Severity::kWarning,
         .message = "A profile has no steps, so ops are compared by their total time. That is "
                    "fair only if both profiles cover the same work.",
         .advice = AdviceOnSteps(next.step_count() == 0 ? next : base)}));
  } else if (basis == Basis::kTotalsPerStep || std::min(base.step_count(), next.step_count()) < 2) {
    diff.diagnostics.Note("a profile gives no spread over steps, so noise can pass for a change");
  }
  AddOpFindings(*ops, per, diff);
}

}  // namespace tbforge::compare
