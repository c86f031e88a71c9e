#include "export/wording.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <map>
#include <numeric>
#include <type_traits>
#include <utility>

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
  std::vector<size_t> chosen(tree.nodes.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(), [&](size_t i) { return tree.nodes[i].total; });
  chosen.resize(std::min(count, chosen.size()));
  std::ranges::sort(chosen);
  return chosen;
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
    } else if constexpr (std::is_arithmetic_v<T>) {
      if (std::isnan(value)) return "nan";
      std::array<char, 32> digits;
      return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
    } else {
      return "";
    }
  };
  return std::visit(spell, cell.value());
}

std::string ColumnLabel(const Column& column) {
  absl::string_view name = column.name;
  if (column.unit == Unit::kMicros) absl::ConsumeSuffix(&name, "_us");
  if (column.unit == Unit::kBytes) absl::ConsumeSuffix(&name, "_bytes");
  if (column.unit == Unit::kPercent) absl::ConsumeSuffix(&name, "_percent");
  const bool is_rate = absl::ConsumeSuffix(&name, "_per_s");
  std::string label = absl::StrCat(Printable(name), is_rate ? "/s" : "");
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
  std::vector<bool> is_known(columns.size());
  std::vector<bool> is_text(columns.size());
  Grid grid;
  const auto add_row = [&](auto&& cell_at) {
    std::vector<std::string>& row = grid.rows.emplace_back(columns.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].is_detail && !with_details) continue;
      const Cell cell = cell_at(i);
      if (cell.known()) is_known[i] = true;
      if (!cell.text().empty()) is_text[i] = true;
      row[i] = HumanCell(cell, columns[i].unit);
    }
  };
  if (table.is_on_demand()) {
    table.ForEachRow([&](Row row) {
      if (grid.rows.size() < max_rows) return add_row([&](size_t i) { return row[i]; });
      ++grid.rows_left_out;
    });
  } else {
    for (size_t row = 0; row < std::min(max_rows, table.size()); ++row) {
      add_row([&](size_t i) { return table.At(row, i); });
    }
    grid.rows_left_out = table.size() - grid.rows.size();
  }

  for (size_t i = 0; i < columns.size(); ++i) {
    if (is_known[i]) grid.headings.push_back({ColumnLabel(columns[i]), is_text[i]});
  }
  for (std::vector<std::string>& row : grid.rows) {
    std::vector<std::string> kept;
    for (size_t i = 0; i < columns.size(); ++i) {
      if (is_known[i]) kept.push_back(std::move(row[i]));
    }
    row = std::move(kept);
  }
  return grid;
}

Grid MakeGrid(const Tree& tree, size_t max_rows) {
  constexpr int kMaxIndent = 16;
  double whole = 0;
  for (const Tree::Node& node : tree.nodes) whole += node.depth == 0 ? node.total : 0;
  Grid grid = {{{"name", true}, {"total"}, {"self"}, {"share"}, {"", true}}};
  for (const size_t index : LargestNodes(tree, max_rows)) {
    const Tree::Node& node = tree.nodes[index];
    const double share = whole > 0 ? node.total / whole : 0;
    grid.rows.push_back({std::string(2 * std::clamp(node.depth, 0, kMaxIndent), ' ') +
                             Shorten(Printable(node.label), 60),
                         HumanValue(node.total, tree.unit), HumanValue(node.self, tree.unit),
                         HumanPercent(100 * share), Bar(share, 16)});
  }
  grid.rows_left_out = tree.nodes.size() - grid.rows.size();
  return grid;
}

std::vector<const Finding*> LeadingFindings(const Report& report, size_t per_code) {
  std::vector<const Finding*> leading;
  std::map<std::string, size_t> seen;
  for (const Finding& finding : report.findings) {
    if (seen[finding.code]++ < per_code) leading.push_back(&finding);
  }
  return leading;
}

}  // namespace tbforge
