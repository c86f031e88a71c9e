#include "report/op_tables.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace tbforge {
namespace {

void AddIfKnown(std::optional<double> part, std::optional<double>& sum) {
  if (part) sum = sum.value_or(0) + *part;
}

template <typename Map>
std::vector<OpRow> TakeRows(Map& rows_by_key) {
  std::vector<OpRow> rows;
  rows.reserve(rows_by_key.size());
  for (auto& [key, row] : rows_by_key) rows.push_back(std::move(row));
  return rows;
}

OpCells CommonCells(double ticks_per_us) {
  const auto label = [](absl::string_view OpLabels::* member) {
    return [member](const OpRow& row) { return TextOrUnknown(row.labels.*member); };
  };
  // Rounding to the picosecond hides the noise of adding up fractions.
  const auto micros = [ticks_per_us](double ticks) {
    return std::round(ticks * (1e6 / ticks_per_us)) / 1e6;
  };
  const auto time = [micros](double OpFigures::* member) {
    return [micros, member](const OpRow& row) { return micros(row.figures.*member); };
  };
  return {
      {"placement", label(&OpLabels::placement)},
      {"module", label(&OpLabels::module)},
      {"name", [](const OpRow& row) { return row.labels.name; }},
      {"type", label(&OpLabels::type)},
      {"op_name", label(&OpLabels::framework_name)},
      {"location", label(&OpLabels::location)},
      {"matmul_flops", [](const OpRow& row) { return row.figures.matmul_flops; }},
      {"scope", [](const OpRow& row) { return TextOrUnknown(row.scope.path); }},
      {"calls",
       [](const OpRow& row) {
         return static_cast<int64_t>(std::clamp(std::round(row.figures.calls), -0x1p62, 0x1p62));
       }},
      {"total_us", time(&OpFigures::total_ticks)},
      {"self_us", time(&OpFigures::self_ticks)},
      {"backward_us", time(&OpFigures::backward_ticks)},
      {"forward_us",
       [micros](const OpRow& row) {
         return micros(row.figures.self_ticks - row.figures.backward_ticks);
       }},
  };
}

}  // namespace

OpFigures& OpFigures::operator+=(const OpFigures& other) {
  calls += other.calls;
  total_ticks += other.total_ticks;
  self_ticks += other.self_ticks;
  backward_ticks += other.backward_ticks;
  AddIfKnown(other.flops, flops);
  AddIfKnown(other.bytes, bytes);
  AddIfKnown(other.matmul_flops, matmul_flops);
  transcendentals += other.transcendentals;
  cycles += other.cycles;
  return *this;
}

std::vector<OpRow> SumByType(absl::Span<const OpRow> ops, ByPlacement by_placement) {
  std::map<std::pair<absl::string_view, absl::string_view>, OpRow> by_type;
  for (const OpRow& op : ops) {
    const absl::string_view placement =
        by_placement == ByPlacement::kYes ? op.labels.placement : "";
    OpRow& row = by_type[{placement, op.labels.type}];
    row.labels = {.placement = placement, .type = op.labels.type};
    row.figures += op.figures;
  }
  return TakeRows(by_type);
}

std::vector<OpRow> SumByOwnScope(absl::Span<const OpRow* const> ops) {
  absl::flat_hash_map<absl::string_view, size_t> index_by_path;
  std::vector<OpRow> rows;
  for (const OpRow* op : ops) {
    const auto [entry, is_new] = index_by_path.try_emplace(op->scope.path, rows.size());
    if (is_new) rows.push_back({.scope = {op->scope.path}});
    OpFigures& sum = rows[entry->second].figures;
    sum += op->figures;
    if (op->scope.is_backward) sum.backward_ticks += op->figures.self_ticks;
    sum.total_ticks = sum.self_ticks;  // An op's total would count the ops inside it twice.
  }
  std::ranges::sort(rows, {}, [](const OpRow& row) -> auto& { return row.scope.path; });
  return rows;
}

std::vector<OpRow> IncludeInnerScopes(absl::Span<const OpRow> own_scopes) {
  std::map<absl::string_view, OpRow> by_path;
  for (const OpRow& own : own_scopes) {
    ForEachLevel(own.scope.path,
                 [&](absl::string_view level) { by_path[level].figures += own.figures; });
  }
  for (auto& [path, row] : by_path) row.scope.path = std::string(path);
  return TakeRows(by_path);
}

Tree MakeScopeTree(absl::Span<const OpRow> own_scopes, double ticks_per_us) {
  std::vector<std::pair<absl::string_view, double>> self_us;
  for (const OpRow& own : own_scopes)
    self_us.emplace_back(own.scope.path.empty() ? "(no scope)" : absl::string_view(own.scope.path),
                         own.figures.self_ticks / ticks_per_us);
  return {"scopes", "Time by scope", Unit::kMicros, NestPaths(self_us)};
}

std::vector<const OpRow*> PointersTo(absl::Span<const OpRow> rows) {
  std::vector<const OpRow*> pointers;
  pointers.reserve(rows.size());
  for (const OpRow& row : rows) pointers.push_back(&row);
  return pointers;
}

std::vector<const OpRow*> RankOps(std::vector<const OpRow*> rows, ByPlacement by_placement) {
  // The keys are copied, so that the sort need not visit the rows.
  std::vector<std::tuple<bool, double, size_t, const OpRow*>> keys;
  keys.reserve(rows.size());
  for (const OpRow* row : rows) {
    const bool comes_last = by_placement == ByPlacement::kYes && row->labels.placement != "device";
    keys.emplace_back(comes_last, -row->figures.self_ticks, keys.size(), row);
  }
  std::ranges::stable_sort(keys);
  std::ranges::transform(keys, rows.begin(), [](const auto& key) { return std::get<3>(key); });
  return rows;
}

Table MakeOpTable(TableHeading heading, absl::Span<const OpRow* const> rows, double ticks_per_us,
                  const OpCells& other_cells) {
  const OpCells common_cells = CommonCells(ticks_per_us);
  std::vector<const OpCells::mapped_type*> fillers;
  fillers.reserve(heading.columns.size());
  for (const Column& column : heading.columns) {
    fillers.push_back(
        &(other_cells.contains(column.name) ? other_cells : common_cells).at(column.name));
  }
  Table table(std::move(heading));
  table.Reserve(rows.size());
  std::vector<Cell> cells(fillers.size());
  for (const OpRow* row : rows) {
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = (*fillers[i])(*row);
    table.AddRow(cells);
  }
  return table;
}

}  // namespace tbforge
