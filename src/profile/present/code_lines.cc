// Time and FLOPs by line of the user's code.
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {

void PresentCodeLines(const Capture& capture, absl::Span<const OpRow> ops, Report& report) {
  struct Line {
    double ps = 0;
    double backward_ps = 0;
    std::optional<double> matmul_flops;
    const OpRow* heaviest = nullptr;
  };
  std::map<absl::string_view, Line> lines;
  double all_ps = 0;
  for (size_t i = 0; i < ops.size(); ++i) {
    const OpTotals& op = capture.ops[i];
    if (!IsMainWork(capture, op)) continue;
    const double ps = ops[i].figures.self_ticks;
    all_ps += ps;
    Line& line = lines[op.location];
    line.ps += ps;
    if (ops[i].scope.is_backward) line.backward_ps += ps;
    if (line.heaviest == nullptr || ps > line.heaviest->figures.self_ticks) line.heaviest = &ops[i];
    if (op.is_matmul_known) line.matmul_flops = line.matmul_flops.value_or(0);
    for (const pb::ProductTotals& product : op.products) {
      std::optional<double>& flops =
          lines[product.has_location() ? absl::string_view(product.location()) : op.location]
              .matmul_flops;
      flops = flops.value_or(0) + static_cast<double>(ValueOf(product.flops()));
    }
  }
  const double unplaced_ps = lines[""].ps;
  lines.erase("");
  const std::string rest =
      unplaced_ps > 0 && !lines.empty()
          ? absl::StrCat(" Ops without a line take the other ",
                         HumanPercent(Percent(unplaced_ps, all_ps).value_or(0)), ".")
          : "";
  Table table({.name = "code_lines",
               .title = "Lines of code",
               .description = "Op time by the line of code that asked for it, with its backward "
                              "pass. The scope is that of the line's costliest op." +
                              rest,
               .columns = {{"location"},
                           {"total_us", Unit::kMicros},
                           {"percent", Unit::kPercent},
                           {"backward_us", Unit::kMicros, true},
                           {"matmul_flops", Unit::kFlops},
                           {"scope"}},
               .overview_rows = 5,
               .keys = {"location"}});
  std::vector<std::pair<absl::string_view, Line>> ranked(lines.begin(), lines.end());
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto& entry) { return entry.second.ps; });
  for (const auto& [location, line] : ranked) {
    table.AddRow({location, line.ps / kPsPerUs, Percent(line.ps, all_ps),
                  line.backward_ps / kPsPerUs, line.matmul_flops,
                  line.heaviest == nullptr ? Cell() : TextOrUnknown(line.heaviest->scope.path)});
  }
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile
