#include "export/wording.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "base/units.h"

namespace tbforge {
namespace {

// Longer names are cut for people; JSON and CSV have them whole.
constexpr size_t kMaxCellCharacters = 400;

// The indices of the largest nodes, in tree order. A parent is never smaller than its child.
std::vector<size_t> LargestNodes(const Tree& tree, size_t count) {
  std::vector<size_t> chosen(tree.nodes->size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::nth_element(chosen,
                           chosen.begin() + static_cast<ptrdiff_t>(std::min(count, chosen.size())),
                           {}, [&](size_t i) { return std::pair(-(*tree.nodes)[i].total, i); });
  chosen.resize(std::min(count, chosen.size()));
  std::ranges::sort(chosen);
  return chosen;
}

// Draws the first column of percentages, if there is one and there are rows to compare.
void AddBars(const Table& table, Grid& grid) {
  const std::vector<Column>& columns = table.heading().columns;
  const auto shares = std::ranges::find_if(columns, [](const Column& column) {
    return column.unit == Unit::kPercent && !column.is_detail;
  });
  if (shares == columns.end() || grid.rows.size() < 2) return;
  const auto heading =
      std::ranges::find(grid.headings, ColumnLabel(*shares), &Grid::Heading::label);
  if (heading == grid.headings.end()) return;
  const auto place = heading - grid.headings.begin() + 1;
  grid.headings.insert(heading + 1, {"", true});
  for (size_t row = 0; row < grid.rows.size(); ++row) {
    const double percent = table.At(row, shares->name).number().value_or(0);
    grid.rows[row].insert(grid.rows[row].begin() + place, Bar(percent / 100, 10));
  }
}

}  // namespace

std::string HumanValue(double value, Unit unit) {
  if (!std::isfinite(value)) return HumanNumber(value);
  switch (unit) {
    case Unit::kIdentifier:
      return absl::StrFormat("%.0f", value);
    case Unit::kMicros:
      return HumanMicros(value);
    case Unit::kBytes:
      return HumanBytes(value);
    case Unit::kPercent:
      return HumanPercent(value);
    case Unit::kFlops:
      return HumanMetric(value, "FLOP");
    case Unit::kFlopsPerSecond:
      return HumanMetric(value, "FLOP/s");
    case Unit::kBytesPerSecond:
      return HumanMetric(value, "B/s");
    case Unit::kNone:
      break;
  }
  return HumanNumber(value);
}

std::string HumanCell(const Cell& cell, Unit unit) {
  if (!cell.known()) return "-";
  if (const auto* truth = std::get_if<bool>(&cell.value())) return *truth ? "yes" : "no";
  if (const auto* whole = std::get_if<int64_t>(&cell.value())) {
    if (unit == Unit::kIdentifier) return absl::StrCat(*whole);
    if (unit == Unit::kNone) return HumanInteger(*whole);
  }
  if (const std::optional<double> number = cell.number()) return HumanValue(*number, unit);
  return Shorten(Printable(cell.text()), kMaxCellCharacters);
}

std::string ExactValue(const Cell& cell) {
  const auto spell = []<typename T>(T value) -> std::string {
    if constexpr (std::is_same_v<T, bool>) {
      return value ? "true" : "false";
    } else if constexpr (std::is_floating_point_v<T>) {
      return ExactNumber(value);
    } else if constexpr (std::is_integral_v<T>) {
      return absl::StrCat(value);
    } else {
      return "";
    }
  };
  return std::visit(spell, cell.value());
}

std::string ColumnLabel(const Column& column) {
  // The table that has this column also has one that names the host.
  if (column.name == "host_us") return "on host";
  absl::string_view name = column.name;
  if (column.unit == Unit::kMicros) absl::ConsumeSuffix(&name, "_us");
  if (column.unit == Unit::kBytes) absl::ConsumeSuffix(&name, "_bytes");
  const bool is_share = absl::ConsumeSuffix(&name, "_percent");
  const bool is_rate = absl::ConsumeSuffix(&name, "_per_s");
  std::string label = absl::StrCat(Printable(name), is_rate ? "/s" : "", is_share ? " %" : "");
  std::ranges::replace(label, '_', ' ');
  return label;
}

std::string Bar(double share, int width) {
  constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (!(share > 0)) return "";
  const auto eighths = std::max<int64_t>(1, std::llround(std::min(share, 1.0) * width * 8));
  std::string bar;
  for (int64_t i = 0; i < eighths / 8; ++i) bar += "█";
  return bar + kEighths[eighths % 8];
}

std::string Location(const Report& report) {
  if (report.inputs.empty()) return "";
  std::filesystem::path shared = report.inputs.front();
  for (const std::filesystem::path input : report.inputs) {
    while (std::ranges::mismatch(shared, input).in1 != shared.end()) {
      shared = shared.has_relative_path() ? shared.parent_path() : "";
    }
  }
  return shared.empty() ? "." : shared.string();
}

std::string Describe(const Diagnostic& diagnostic) {
  if (diagnostic.count == 1) return diagnostic.message;
  return absl::StrCat(diagnostic.message, " (", HumanInteger(diagnostic.count), " times)");
}

Grid MakeGrid(const Table& table, size_t max_rows, bool with_details) {
  const std::vector<Column>& columns = table.heading().columns;
  const size_t shown = std::min(max_rows, table.size());
  Grid grid = {.rows = std::vector<std::vector<std::string>>(shown),
               .rows_left_out = table.size() - shown};
  std::vector<Cell> cells(shown);
  for (std::vector<std::string>& row : grid.rows) row.reserve(columns.size() + 1);
  for (size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].is_detail && !with_details) continue;
    table.Read(0, column, absl::MakeSpan(cells));
    if (std::ranges::none_of(cells, &Cell::known)) continue;
    const bool is_text =
        std::ranges::any_of(cells, [](const Cell& cell) { return !cell.text().empty(); });
    grid.headings.push_back({ColumnLabel(columns[column]), is_text});
    for (size_t row = 0; row < shown; ++row)
      grid.rows[row].push_back(HumanCell(cells[row], columns[column].unit));
  }
  if (!with_details) AddBars(table, grid);
  return grid;
}

void ForEachPage(const Table& table, absl::FunctionRef<void(const Grid&)> print) {
  constexpr size_t kPageRows = 10'000;
  if (!table.is_on_demand()) return print(MakeGrid(table, SIZE_MAX, /*with_details=*/true));
  Table page(table.heading());
  table.ForEachRow([&](Row row) {
    if (page.size() == kPageRows) ForEachPage(std::exchange(page, Table(table.heading())), print);
    page.AddRow(row);
  });
  ForEachPage(page, print);
}

Grid MakeGrid(const Tree& tree, size_t max_rows) {
  constexpr int kMaxIndent = 16;
  double whole = 0;
  for (const Tree::Node& node : *tree.nodes) whole += node.depth == 0 ? node.total : 0;
  Grid grid = {{{"name", true}, {"total"}, {"self"}, {"share"}, {"", true}}};
  for (const size_t index : LargestNodes(tree, max_rows)) {
    const Tree::Node& node = (*tree.nodes)[index];
    const double share = whole > 0 ? node.total / whole : 0;
    grid.rows.push_back({std::string(2 * std::clamp(node.depth, 0, kMaxIndent), ' ') +
                             Shorten(Printable(node.label), 60),
                         HumanValue(node.total, tree.unit), HumanValue(node.self, tree.unit),
                         HumanPercent(100 * share), Bar(share, 16)});
  }
  grid.rows_left_out = tree.nodes->size() - grid.rows.size();
  return grid;
}

bool BelongsInOverview(const Tree& tree, const Report& report) {
  const Table* twin = report.FindTable(tree.name);
  return !tree.is_detail && (twin == nullptr || twin->heading().overview_rows == 0) &&
         !tree.nodes->empty();
}

std::vector<const Finding*> LeadingFindings(const Report& report) {
  constexpr size_t kPerCode = 3;
  std::vector<const Finding*> leading;
  std::map<std::string, size_t> seen;
  for (const Finding& finding : report.findings) {
    if (seen[finding.code]++ < kPerCode) leading.push_back(&finding);
  }
  return leading;
}

}  // namespace tbforge
