#include "query/op_summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "query/cost.h"

namespace tbforge::query {
namespace {

constexpr size_t kOverviewRows = 10;
constexpr size_t kCurvesPerFamily = 12;
constexpr absl::string_view kNoScope = "(no scope)";

Cell Count(double count) { return count > 0 ? Cell(ClampedCount(count)) : Cell(); }

Cell Ratio(double amount, double per) {
  return amount > 0 && per > 0 ? Cell(amount / per) : Cell();
}

// To the picosecond, which hides the noise of adding up fractions.
double Micros(double us) { return std::round(us * 1e6) / 1e6; }

// The columns that end each table.
Table MakeTable(TableHeading heading, bool has_traffic) {
  heading.overview_rows = kOverviewRows;
  heading.columns.insert(heading.columns.end(), {{"flops", Unit::kFlops},
                                                 {"bytes", Unit::kBytes},
                                                 {"flops_per_s", Unit::kFlopsPerSecond, true}});
  if (has_traffic) {
    heading.columns.insert(heading.columns.end(), {{"cycles", Unit::kNone, true},
                                                   {"trops_per_s", Unit::kNone, true},
                                                   {"bytes_per_s", Unit::kBytesPerSecond, true},
                                                   {"bytes_per_cycle", Unit::kNone, true}});
  }
  absl::StrAppend(&heading.description,
                  has_traffic ? " Flops and bytes read and written are the printed rates times the "
                                "time; in a loop they are those of one iteration."
                              : " Bytes are those requested from allocators.");
  return Table(std::move(heading));
}

void AddRow(std::vector<Cell> cells, const OpFigures& figures, Table& table) {
  const double seconds = figures.self_us / 1e6;
  cells.insert(cells.end(),
               {Count(figures.flops), Count(figures.bytes), Ratio(figures.flops, seconds),
                ClampedCount(figures.cycles), Ratio(figures.trops, seconds),
                Ratio(figures.bytes, seconds), Ratio(figures.bytes, figures.cycles)});
  cells.resize(table.heading().columns.size());
  table.AddRow(cells);
}

// The entries of a map, by falling `weight` of their values.
auto Ranked(const auto& map, const auto& weight) {
  std::vector<decltype(&*map.begin())> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::ranges::stable_sort(entries, std::greater(), [&](auto* e) { return weight(e->second); });
  return entries;
}

}  // namespace

OpFigures& OpFigures::operator+=(const OpFigures& other) {
  calls += other.calls;
  total_us += other.total_us;
  self_us += other.self_us;
  cycles += other.cycles;
  flops += other.flops;
  trops += other.trops;
  bytes += other.bytes;
  return *this;
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

size_t OpSummary::AddOp(const OpLabels& labels) {
  ops_.push_back({labels, ScopeOf(labels.framework_name)});
  return ops_.size() - 1;
}

void OpSummary::Chart(size_t op, int64_t step, double self_us) {
  const std::string& path = ops_[op].scope.path;
  if (!path.empty()) by_scope_[path.substr(0, path.find('/'))][step] += self_us;
  if (!ops_[op].labels.type.empty()) by_type_[std::string(ops_[op].labels.type)][step] += self_us;
}

Table OpSummary::ScopeTable(bool has_traffic) const {
  struct Sums {
    OpFigures all;
    double backward_us = 0;
  };
  std::map<absl::string_view, Sums> scopes;
  for (const Op& op : ops_) {
    const absl::string_view path = op.scope.path;
    for (size_t end = 0; end < path.size();) {
      end = path.find('/', end + 1);
      Sums& sums = scopes[path.substr(0, end)];
      sums.all += op.figures;
      if (op.scope.is_backward) sums.backward_us += op.figures.self_us;
    }
  }
  Table table = MakeTable({"scopes",
                           "Scopes",
                           "Op time in each named scope and all below it, over the whole input.",
                           {{"scope"},
                            {"total_us", Unit::kMicros},
                            {"forward_us", Unit::kMicros},
                            {"backward_us", Unit::kMicros}}},
                          has_traffic);
  for (const auto* entry : Ranked(scopes, [](const Sums& sums) { return sums.all.self_us; })) {
    const auto& [all, backward_us] = entry->second;
    AddRow(
        {entry->first, Micros(all.self_us), Micros(all.self_us - backward_us), Micros(backward_us)},
        all, table);
  }
  return table;
}

Table OpSummary::TypeTable(bool has_traffic) const {
  std::map<absl::string_view, OpFigures> types;
  double all_us = 0;
  for (const Op& op : ops_) {
    types[op.labels.type] += op.figures;
    all_us += op.figures.self_us;
  }
  Table table =
      MakeTable({"op_types",
                 "Op types",
                 "The time of all ops of a type, without what they call.",
                 {{"type"}, {"calls"}, {"self_us", Unit::kMicros}, {"percent", Unit::kPercent}}},
                has_traffic);
  for (const auto* entry : Ranked(types, [](const OpFigures& type) { return type.self_us; })) {
    const OpFigures& figures = entry->second;
    AddRow({TextOrUnknown(entry->first), ClampedCount(figures.calls), Micros(figures.self_us),
            Ratio(100 * figures.self_us, all_us)},
           figures, table);
  }
  return table;
}

Table OpSummary::OpTable(bool has_traffic) const {
  Table table =
      MakeTable({"ops",
                 "Ops",
                 "Each op that ran, over the whole input. Self time leaves out what it calls.",
                 {{"placement", Unit::kNone, true},
                  {"module", Unit::kNone, true},
                  {"name"},
                  {"type"},
                  {"scope", Unit::kNone, !has_traffic},
                  {"calls"},
                  {"total_us", Unit::kMicros, true},
                  {"self_us", Unit::kMicros}}},
                has_traffic);
  std::vector<size_t> order(ops_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return ops_[i].figures.self_us; });
  for (const size_t index : order) {
    const auto& [labels, scope, figures] = ops_[index];
    AddRow({TextOrUnknown(labels.placement), TextOrUnknown(labels.module), labels.name,
            TextOrUnknown(labels.type), TextOrUnknown(scope.path), ClampedCount(figures.calls),
            Micros(figures.total_us), Micros(figures.self_us)},
           figures, table);
  }
  return table;
}

Tree OpSummary::ScopeTree() const {
  std::map<std::string, double> self_by_path;
  for (const Op& op : ops_) {
    self_by_path[op.scope.path.empty() ? std::string(kNoScope) : op.scope.path] +=
        op.figures.self_us;
  }
  return {"scopes", "Time by scope", Unit::kMicros, NestPaths(self_by_path)};
}

void OpSummary::Write(absl::string_view tag_group, bool has_traffic, Report& report) const {
  if (ops_.empty()) return;
  report.tables.insert(report.tables.end(),
                       {ScopeTable(has_traffic), TypeTable(has_traffic), OpTable(has_traffic)});
  if (report.FindTable("scopes")->size() > 0) {
    report.trees.push_back(ScopeTree());
  }
  const auto area = [](const std::map<int64_t, double>& points) {
    double sum = 0;
    for (const auto& [step, value] : points) sum += value;
    return sum;
  };
  for (const auto& [family, curves] :
       {std::pair("scope", &by_scope_), std::pair("op_type", &by_type_)}) {
    auto ranked = Ranked(*curves, area);
    ranked.resize(std::min(ranked.size(), kCurvesPerFamily));
    for (const auto* curve : ranked) {
      Series& series = report.series.emplace_back();
      series.tag = absl::StrCat(tag_group, "_", family, "_us/", curve->first);
      for (const auto& [step, value] : curve->second) series.Add(step, value);
    }
  }
}

}  // namespace tbforge::query
