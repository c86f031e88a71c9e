// The time of each GPU kernel, whichever op launched it.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"

namespace tbforge::profile {

void PresentKernelTotals(const Capture& capture, Report& report) {
  struct Total {
    absl::string_view name;
    int64_t calls = 0;
    int64_t total_ps = 0;
    int64_t forms = 0;
  };
  std::vector<Total> totals;
  double all_us = 0;
  // The kernels are sorted by name.
  for (const KernelTotals& kernel : capture.kernels) {
    if (totals.empty() || totals.back().name != kernel.name) totals.push_back({kernel.name});
    totals.back().calls += kernel.calls;
    totals.back().total_ps += kernel.total_ps;
    ++totals.back().forms;
    all_us += PsToUs(kernel.total_ps);
  }
  std::ranges::stable_sort(totals, std::greater(), &Total::total_ps);
  Table table({.name = "kernel_totals",
               .title = "GPU kernel totals",
               .description = "Each kernel, summed over the ops and launch parameters that are its "
                              "variants. The percentage is of all kernel time.",
               .columns = {{"name"},
                           {"total_us", Unit::kMicros},
                           {"percent", Unit::kPercent},
                           {"calls"},
                           {"mean_us", Unit::kMicros},
                           {"variants"}},
               .keys = {"name"}});
  for (const Total& kernel : totals) {
    const double us = PsToUs(kernel.total_ps);
    table.AddRow({kernel.name, us, Percent(us, all_us), kernel.calls,
                  kernel.calls > 0 ? Cell(us / static_cast<double>(kernel.calls)) : Cell(),
                  kernel.forms});
  }
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile
