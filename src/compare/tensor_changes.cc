#include "compare/tensor_changes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"

namespace tbforge::compare {
namespace {

// A tensor's row in the `tensors` table of the base and of the new source.
using TensorRows = std::array<std::optional<size_t>, 2>;

}  // namespace

void CompareTensors(const Report& base, const Report& next, Report& diff) {
  const std::array<const Table*, 2> tables = {base.FindTable("tensors"), next.FindTable("tensors")};
  if (tables[0] == nullptr || tables[1] == nullptr) return;

  // The new source comes first, so that the rows keep its order: the most suspicious first.
  std::vector<TensorRows> pairs;
  std::map<std::pair<absl::string_view, absl::string_view>, size_t> place_of;
  for (const size_t side : {1, 0}) {
    const Table& table = *tables[side];
    for (size_t row = 0; row < table.size(); ++row) {
      const auto [entry, is_new] = place_of.try_emplace(
          {table.At(row, "tensor").text(), table.At(row, "trace_point").text()}, pairs.size());
      if (is_new) pairs.emplace_back();
      pairs[entry->second][side] = row;
    }
  }
  const auto cell = [&](const TensorRows& rows, size_t side, absl::string_view column) {
    return rows[side] ? tables[side]->At(*rows[side], column) : Cell();
  };
  const auto has_changed = [&](const TensorRows& rows) {
    return rows[0] && rows[1] && cell(rows, 0, "status") != cell(rows, 1, "status");
  };
  const auto unchanged = std::ranges::stable_partition(pairs, has_changed);

  Table table({.name = "tensor_changes",
               .title = "Tensors",
               .description = "Tensors whose status changed come first. A peak is the largest size "
                              "that the tensor had while it was finite.",
               .columns = {{"tensor"},
                           {"trace_point", Unit::kNone, true},
                           {"base_status"},
                           {"new_status"},
                           {"since_step", Unit::kIdentifier},
                           {"base_peak"},
                           {"new_peak"},
                           {"significant"}},
               .overview_rows = std::min<size_t>(pairs.size() - unchanged.size(), 10)});
  for (const TensorRows& rows : pairs) {
    const size_t side = rows[1] ? 1 : 0;
    table.AddRow({cell(rows, side, "tensor"), cell(rows, side, "trace_point"),
                  cell(rows, 0, "status"), cell(rows, 1, "status"), cell(rows, 1, "since_step"),
                  cell(rows, 0, "peak"), cell(rows, 1, "peak"),
                  rows[0] && rows[1] ? Cell(has_changed(rows)) : Cell()});
  }
  diff.tables.push_back(std::move(table));
}

}  // namespace tbforge::compare
