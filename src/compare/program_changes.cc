#include "compare/program_changes.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "compare/measurement.h"
#include "compare/rules.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

// A job has many helper programs, whose changes are nothing beside the largest program.
constexpr double kWorkShareOfLargest = 0.01;
constexpr size_t kMostProgramFindings = 5;

struct ProgramMeasure {
  absl::string_view column;
  absl::string_view noun;
  Unit unit;
};

constexpr auto kProgramMeasures =
    std::to_array<ProgramMeasure>({{"matmul_flops", "matmul FLOPs", Unit::kFlops},
                                   {"bytes", "bytes moved", Unit::kBytes},
                                   {"peak_bytes", "peak memory", Unit::kBytes}});

// Of programs with one name, the largest stands for all, since their numbers do not carry over.
std::map<absl::string_view, size_t> RowsByModule(const Table* programs) {
  std::map<absl::string_view, size_t> rows;
  for (size_t row = 0; programs != nullptr && row < programs->size(); ++row) {
    const absl::string_view module = programs->At(row, "module").text();
    rows.emplace(module.substr(0, module.rfind(" #")), row);
  }
  return rows;
}

double LargestOf(const Table& programs, absl::string_view column) {
  double largest = 0;
  for (size_t row = 0; row < programs.size(); ++row)
    largest = std::max(largest, programs.At(row, column).number().value_or(0));
  return largest;
}

}  // namespace

void ComparePrograms(const Report& base, const Report& next, Report& diff) {
  TableHeading heading = {
      .name = "program_changes",
      .title = "Compiled programs",
      .description = "The programs whose work or memory changed, for one run on one device.",
      .columns = {{"module"}},
      .overview_rows = 5};
  for (const ProgramMeasure& measure : kProgramMeasures) {
    for (const absl::string_view side : {"base_", "new_"})
      heading.columns.push_back({absl::StrCat(side, measure.column), measure.unit});
  }
  Table table(std::move(heading));
  const Table* before = base.FindTable("programs");
  const Table* after = next.FindTable("programs");
  const std::map<absl::string_view, size_t> base_rows = RowsByModule(before);
  std::vector<std::pair<size_t, absl::string_view>> modules;
  for (const auto& [module, row] : RowsByModule(after)) {
    if (base_rows.contains(module)) modules.emplace_back(row, module);
  }
  if (modules.empty()) return diff.tables.push_back(std::move(table));
  std::ranges::sort(modules);
  std::array<double, kProgramMeasures.size()> floors = {};
  for (size_t i = 0; i < floors.size(); ++i)
    floors[i] = kWorkShareOfLargest * LargestOf(*after, kProgramMeasures[i].column);

  for (const auto& [row, module] : modules) {
    std::vector<Cell> cells = {module};
    std::vector<std::string> changes;
    bool has_grown = false;
    for (size_t i = 0; i < kProgramMeasures.size(); ++i) {
      const ProgramMeasure& measure = kProgramMeasures[i];
      const std::optional<double> old_value =
          cells.emplace_back(before->At(base_rows.at(module), measure.column)).number();
      const std::optional<double> new_value =
          cells.emplace_back(after->At(row, measure.column)).number();
      if (!old_value || !new_value) continue;
      const Change change = {{*old_value}, {*new_value}};
      if (!change.Exceeds({kWorkFactor, floors[i]})) continue;
      changes.push_back(absl::StrCat(measure.noun, " ", change.Describe(measure.unit)));
      has_grown |= change.delta() > 0;
    }
    if (changes.empty()) continue;
    table.AddRow(cells);
    if (table.size() > kMostProgramFindings) continue;
    diff.findings.push_back((has_grown ? kMoreWork : kLessWork)
                                .Raise({.message = absl::StrCat("A run of ", module, " changed in ",
                                                                absl::StrJoin(changes, "; "), "."),
                                        .subject = std::string(module)}));
  }
  diff.tables.push_back(std::move(table));
}

}  // namespace tbforge::compare
