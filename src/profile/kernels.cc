// The tables of GPU kernels.
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "capture/ops.h"
#include "profile/views.h"
#include "proto/op_store.pb.h"
#include "report/report.h"
#include "report/table.h"
#include "report/view.h"
#include "store/columns.h"
#include "store/texts.h"

namespace tbforge::profile {
namespace {

using store::At;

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
Launch ParseLaunch(absl::string_view parameters) {
  Launch launch;
  for (const absl::string_view item : absl::StrSplit(parameters, absl::ByAnyChar(" \n"))) {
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

struct KernelRows : Ranking {
  explicit KernelRows(const Capture& capture) : ops(capture.ops), all(ops.store.kernels()) {
    std::vector<Entry> entries(all.rows());
    absl::flat_hash_map<store::TextId, uint32_t> known;
    for (uint32_t row = 0; row < all.rows(); ++row) {
      entries[row] = {~At(all.total_ps(), row), row};
      const auto [entry, is_new] =
          known.try_emplace(At(all.launch_parameters(), row), launches.size());
      if (is_new) launches.push_back(ParseLaunch(ops.texts[entry->first]));
      launch_of_row.push_back(entry->second);
    }
    Set(std::move(entries));
  }

  const Launch& launch(uint32_t row) const { return launches[launch_of_row[row]]; }
  // There is none where the profile has only totals.
  Cell Extreme(const store::Column<int64_t>& column, uint32_t row) const {
    return At(all.min_ps(), row) <= At(all.max_ps(), row) ? Cell(PsToUs(At(column, row))) : Cell();
  }

  const Ops& ops;
  const pb::KernelColumns& all;
  std::vector<Launch> launches;
  std::vector<uint32_t> launch_of_row;
};

Table KernelsTable(const SharedCapture& capture) {
  using Rows = const KernelRows&;
  return MakeView<KernelRows>(
      {.name = "kernels",
       .title = "GPU kernels",
       .description = "Each kernel by the op that launched it and its launch parameters.",
       .keys = {"name", "op", "module", "grid", "block"}},
      capture,
      {{{"name"}, [](Rows rows, uint32_t i) -> Cell { return rows.ops.Text(rows.all.name(), i); }},
       {{"op"},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.ops.Text(rows.all.op_name(), i)); }},
       {{"module", Unit::kNone, true},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.ops.Text(rows.all.module(), i)); }},
       {{"grid"}, [](Rows rows, uint32_t i) { return TextOrUnknown(rows.launch(i).grid); }},
       {{"block"}, [](Rows rows, uint32_t i) { return TextOrUnknown(rows.launch(i).block); }},
       {{"registers", Unit::kNone, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.launch(i).registers; }},
       {{"shared_bytes", Unit::kBytes, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.launch(i).shared_bytes; }},
       {{"occupancy_percent", Unit::kPercent, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.launch(i).occupancy_percent; }},
       {{"calls"}, [](Rows rows, uint32_t i) -> Cell { return At(rows.all.calls(), i); }},
       {{"total_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return PsToUs(At(rows.all.total_ps(), i)); }},
       {{"min_us", Unit::kMicros, true},
        [](Rows rows, uint32_t i) { return rows.Extreme(rows.all.min_ps(), i); }},
       {{"max_us", Unit::kMicros, true},
        [](Rows rows, uint32_t i) { return rows.Extreme(rows.all.max_ps(), i); }}});
}

// The kernels are sorted by name, so those of one name are neighbours.
struct KernelTotalRows : Ranking {
  explicit KernelTotalRows(const Capture& capture) : ops(capture.ops), all(ops.store.kernels()) {
    std::vector<Entry> entries;
    for (uint32_t row = 0; row < all.rows(); ++row) {
      if (row == 0 || At(all.name(), row) != At(all.name(), row - 1)) {
        entries.emplace_back(0, starts.size());
        starts.push_back(row);
      }
      entries.back().first -= At(all.total_ps(), row);
      all_us += PsToUs(At(all.total_ps(), row));
    }
    starts.push_back(all.rows());
    Set(std::move(entries));
  }

  double us(uint32_t i) const {
    return PsToUs(Ops::Sum(all.total_ps(), {starts[i], starts[i + 1]}));
  }
  int64_t calls(uint32_t i) const { return Ops::Sum(all.calls(), {starts[i], starts[i + 1]}); }

  const Ops& ops;
  const pb::KernelColumns& all;
  std::vector<uint32_t> starts;
  double all_us = 0;
};

Table TotalsTable(const SharedCapture& capture) {
  using Rows = const KernelTotalRows&;
  return MakeView<KernelTotalRows>(
      {.name = "kernel_totals",
       .title = "GPU kernel totals",
       .description = "Each kernel, summed over the ops and launch parameters that are its "
                      "variants. The percentage is of all kernel time.",
       .keys = {"name"}},
      capture,
      {{{"name"},
        [](Rows rows, uint32_t i) -> Cell {
          return rows.ops.Text(rows.all.name(), rows.starts[i]);
        }},
       {{"total_us", Unit::kMicros}, [](Rows rows, uint32_t i) -> Cell { return rows.us(i); }},
       {{"percent", Unit::kPercent},
        [](Rows rows, uint32_t i) -> Cell { return Percent(rows.us(i), rows.all_us); }},
       {{"calls"}, [](Rows rows, uint32_t i) -> Cell { return rows.calls(i); }},
       {{"mean_us", Unit::kMicros},
        [](Rows rows, uint32_t i) {
          return rows.calls(i) > 0 ? Cell(rows.us(i) / static_cast<double>(rows.calls(i))) : Cell();
        }},
       {{"variants"},
        [](Rows rows, uint32_t i) -> Cell { return rows.starts[i + 1] - rows.starts[i]; }}});
}

}  // namespace

void PresentKernels(const SharedCapture& capture, Report& report) {
  report.tables.push_back(TotalsTable(capture));
  report.tables.push_back(KernelsTable(capture));
}

}  // namespace tbforge::profile
