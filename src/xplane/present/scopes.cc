#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "report/scope.h"
#include "xplane/dump/names.h"
#include "xplane/present/present.h"
#include "xplane/wide_sum.h"

namespace tbforge::xplane {
namespace {

struct ScopeSums {
  int64_t forward_ps = 0;
  int64_t backward_ps = 0;
  std::optional<double> flops;

  int64_t total_ps() const { return forward_ps + backward_ps; }
  void Add(const ScopeSums& other) {
    forward_ps += other.forward_ps;
    backward_ps += other.backward_ps;
    if (other.flops) flops = flops.value_or(0) + *other.flops;
  }
};

// With an accelerator, the host's ops of the same names only launch the device's.
std::map<std::string, ScopeSums> OwnSums(const Capture& capture) {
  absl::flat_hash_map<std::string, ScopeSums> by_path;
  for (const pb::OpTotals& op : capture.measured.ops()) {
    if (op.on_device() != capture.has_device_ops || op.type() == kDatasetType) continue;
    LayerScope scope = ScopeOf(op.framework_name());
    ScopeSums sums;
    (scope.is_backward ? sums.backward_ps : sums.forward_ps) = op.self_ps();
    if (op.has_flops()) sums.flops = static_cast<double>(ValueOf(op.flops()));
    by_path[std::move(scope.path)].Add(sums);
  }
  return {by_path.begin(), by_path.end()};
}

}  // namespace

void PresentScopes(const Capture& capture, Report& report) {
  const std::map<std::string, ScopeSums> own = OwnSums(capture);
  std::map<absl::string_view, ScopeSums> totals;
  std::map<std::string, double> self_us;
  double all_us = 0;
  for (const auto& [path, sums] : own) {
    all_us += PsToUs(sums.total_ps());
    self_us[path.empty() ? "(no scope)" : path] += PsToUs(sums.total_ps());
    for (size_t end = 0; end < path.size();) {
      end = path.find('/', end + 1);
      totals[absl::string_view(path).substr(0, end)].Add(sums);
    }
  }
  std::vector<std::pair<absl::string_view, ScopeSums>> rows(totals.begin(), totals.end());
  std::ranges::stable_sort(rows, std::greater(), [](auto& row) { return row.second.total_ps(); });

  const auto unscoped = own.find("");
  const double unscoped_us = unscoped == own.end() ? 0 : PsToUs(unscoped->second.total_ps());
  const std::string rest = unscoped_us > 0 && all_us > 0
                               ? absl::StrCat(" Ops in no scope take the other ",
                                              HumanPercent(*Percent(unscoped_us, all_us)), ".")
                               : "";
  Table table(
      {.name = "scopes",
       .title = "Layers",
       .description = "Op time by name scope over the whole profile. A scope includes those "
                      "inside it, and its backward pass." +
                      rest,
       .columns = {{"scope"},
                   {"total_us", Unit::kMicros},
                   {"percent", Unit::kPercent},
                   {"forward_us", Unit::kMicros},
                   {"backward_us", Unit::kMicros},
                   {"flops", Unit::kFlops, true}},
       .overview_rows = 10});
  for (const auto& [path, sums] : rows) {
    const double total_us = PsToUs(sums.total_ps());
    table.AddRow({path, total_us, Percent(total_us, all_us), PsToUs(sums.forward_ps),
                  PsToUs(sums.backward_ps), sums.flops});
  }
  report.tables.push_back(std::move(table));
  if (!own.empty())
    report.trees.push_back({"scopes", "Time by scope", Unit::kMicros, NestPaths(self_us)});
}

}  // namespace tbforge::xplane
