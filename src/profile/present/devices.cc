#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"

namespace tbforge::profile {
namespace {

struct Launch {
  absl::string_view grid;
  absl::string_view block;
  std::optional<int64_t> registers;
  std::optional<int64_t> shared_bytes;
  std::optional<double> occupancy_percent;
};

// NVIDIA, 2020: "regs:38 shm:0 grid:160,1,1 block:1024,1,1"
// NVIDIA, later: "regs:18 static_shared:0 dynamic_shared:0 grid:8,1,1 block:128,1,1 occ_pct:100"
// ROCm: " grid:16,1,1 block:512,1,1 private_mem:0 group_mem:0 occ_pct:0", where 0 means unknown.
Launch ParseLaunch(absl::string_view details) {
  Launch launch;
  for (const absl::string_view item : absl::StrSplit(details, absl::ByAnyChar(" \n"))) {
    const std::pair<absl::string_view, absl::string_view> pair = absl::StrSplit(item, ':');
    const auto& [key, value] = pair;
    int64_t whole = 0;
    double real = 0;
    if (key == "grid") {
      launch.grid = value;
    } else if (key == "block") {
      launch.block = value;
    } else if (key == "regs" && absl::SimpleAtoi(value, &whole)) {
      launch.registers = whole;
    } else if (key == "occ_pct" && absl::SimpleAtod(value, &real) && real > 0) {
      launch.occupancy_percent = real;
    } else if ((key == "shm" || key == "static_shared" || key == "dynamic_shared" ||
                key == "group_mem") &&
               absl::SimpleAtoi(value, &whole)) {
      launch.shared_bytes = launch.shared_bytes.value_or(0) + whole;
    }
  }
  return launch;
}

}  // namespace

void PresentKernels(const Capture& capture, Report& report) {
  Table table({.name = "kernels",
               .title = "GPU kernels",
               .description = "Each kernel by the op that launched it and its launch parameters.",
               .columns = {{"name"},
                           {"op"},
                           {"module", Unit::kNone, true},
                           {"grid"},
                           {"block"},
                           {"registers", Unit::kNone, true},
                           {"shared_bytes", Unit::kBytes, true},
                           {"occupancy_percent", Unit::kPercent, true},
                           {"calls"},
                           {"total_us", Unit::kMicros},
                           {"min_us", Unit::kMicros, true},
                           {"max_us", Unit::kMicros, true}},
               .keys = {"name", "op", "module", "grid", "block"}});
  std::vector<std::pair<int64_t, const KernelTotals*>> ranked;
  ranked.reserve(capture.kernels.size());
  for (const KernelTotals& kernel : capture.kernels) ranked.emplace_back(-kernel.total_ps, &kernel);
  std::ranges::sort(ranked);
  table.Reserve(ranked.size());
  absl::flat_hash_map<absl::string_view, Launch> launches;
  for (const auto& [rank, kernel] : ranked) {
    const auto [entry, is_new] = launches.try_emplace(kernel->details);
    if (is_new) entry->second = ParseLaunch(kernel->details);
    const Launch& launch = entry->second;
    const bool has_range =
        kernel->min_ps <= kernel->max_ps;  // Not where the profile has only totals.
    table.AddRow({kernel->name, TextOrUnknown(kernel->op), TextOrUnknown(kernel->module),
                  TextOrUnknown(launch.grid), TextOrUnknown(launch.block), launch.registers,
                  launch.shared_bytes, launch.occupancy_percent, kernel->calls,
                  PsToUs(kernel->total_ps), has_range ? Cell(PsToUs(kernel->min_ps)) : Cell(),
                  has_range ? Cell(PsToUs(kernel->max_ps)) : Cell()});
  }
  report.tables.push_back(std::move(table));
}

void PresentDevices(const Capture& capture, Report& report) {
  Table table({.name = "devices",
               .title = "Devices",
               .description = "Each device from its first op to its last. A collective is exposed "
                              "while the same device computes nothing.",
               .columns = {{"host"},
                           {"device"},
                           {"model", Unit::kNone, true},
                           {"busy_us", Unit::kMicros},
                           {"idle_us", Unit::kMicros},
                           {"busy_percent", Unit::kPercent},
                           {"compute_us", Unit::kMicros, true},
                           {"collective_us", Unit::kMicros},
                           {"collective_exposed_us", Unit::kMicros},
                           {"collective_overlap_percent", Unit::kPercent, true}},
               .overview_rows = 8,
               .keys = {"host", "device"}});
  double all_busy_us = 0;
  double all_span_us = 0;
  for (const Host& host : capture.hosts) {
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      const double busy_us = PsToUs(device.busy_ps());
      const double collective_us = PsToUs(device.collective_ps());
      const double exposed_us = PsToUs(device.collective_exposed_ps());
      table.AddRow({host.name, device.name(), TextOrUnknown(device.model()), busy_us,
                    PsToUs(device.span_ps() - device.busy_ps()),
                    Percent(busy_us, PsToUs(device.span_ps())), PsToUs(device.compute_ps()),
                    collective_us, exposed_us, Percent(collective_us - exposed_us, collective_us)});
      if (device.is_helper_core()) continue;
      all_busy_us += busy_us;
      all_span_us += PsToUs(device.span_ps());
    }
  }
  report.tables.push_back(std::move(table));
  AddFigure(report, "device_busy_percent", "Devices busy", Unit::kPercent,
            Percent(all_busy_us, all_span_us));
}

}  // namespace tbforge::profile
