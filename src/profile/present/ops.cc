#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

OpRow RowOf(const OpTotals& op, const Peaks& peaks) {
  OpRow row = {{op.on_device ? "device" : "host", op.module, op.name, op.type, op.framework_name,
                op.location},
               ScopeOf(op.framework_name),
               {.calls = static_cast<double>(op.calls),
                .total_ticks = static_cast<double>(op.total_ps),
                .self_ticks = static_cast<double>(op.self_ps),
                .step_sum_us = PsToUs(op.step_self_ps),
                .step_sum_us_squared = static_cast<double>(op.step_self_ns_squared) / 1e6}};
  if (op.has_flops) row.figures.flops = static_cast<double>(op.flops);
  if (op.has_bytes) row.figures.bytes = static_cast<double>(op.bytes);
  if (op.is_matmul_known) {
    absl::uint128 flops = 0;
    for (const pb::ProductTotals& product : op.products) flops += ValueOf(product.flops());
    row.figures.matmul_flops = static_cast<double>(flops);
  }
  row.figures.peak_compute_ticks = peaks.ComputePs(op);
  row.figures.uncounted_ticks = static_cast<double>(op.uncounted_ps);
  row.figures.recompute_ticks = static_cast<double>(op.recompute_ps);
  return row;
}

// A recompiled function reuses the names of its module and ops, perhaps for other work. Such ops
// lie next to each other. They share one row, kept in `sums`, with the labels of the heaviest.
std::vector<const OpRow*> JoinNamesakes(absl::Span<const OpRow> ops, std::deque<OpRow>& sums) {
  const auto name_of = [](const OpRow& op) {
    return std::tie(op.labels.name, op.labels.module, op.labels.placement);
  };
  std::vector<const OpRow*> rows;
  rows.reserve(ops.size());
  while (!ops.empty()) {
    size_t count = 1;
    while (count < ops.size() && name_of(ops[count]) == name_of(ops[0])) ++count;
    const absl::Span<const OpRow> namesakes = ops.first(count);
    ops.remove_prefix(count);
    rows.push_back(namesakes.data());
    if (count == 1) continue;
    OpRow& sum = sums.emplace_back(*std::ranges::max_element(
        namesakes, {}, [](const OpRow& op) { return op.figures.self_ticks; }));
    sum.figures = {};
    for (const OpRow& op : namesakes) sum.figures += op.figures;
    rows.back() = &sum;
  }
  return rows;
}

bool IsOnDevice(const OpRow& row) { return row.labels.placement == "device"; }

std::optional<double> PerSecond(std::optional<double> amount, const OpRow& row) {
  if (!amount || row.figures.total_ticks <= 0) return std::nullopt;
  return *amount * 1e12 / row.figures.total_ticks;
}

// An importer that counts only products knows no other FLOPs.
std::optional<double> FlopsOf(const OpRow& row) {
  return row.figures.flops || row.figures.matmul_flops == 0 ? row.figures.flops
                                                            : row.figures.matmul_flops;
}

// The peak for the types of the op's products, or the 16-bit one if it has none.
std::optional<double> PeakFlopsOf(const OpRow& row, const Peaks& peaks) {
  if (row.figures.matmul_flops.value_or(0) == 0) return peaks.flops_per_s();
  const double ps = row.figures.peak_compute_ticks;
  return ps > 0 ? std::optional(*row.figures.matmul_flops * 1e12 / ps) : std::nullopt;
}

bool PassesPeak(std::optional<double> rate, std::optional<double> peak) {
  return rate && peak && *rate > *peak * kPeakTolerance;
}

std::optional<double> PercentOfPeak(std::optional<double> rate, std::optional<double> peak) {
  return rate && peak && !PassesPeak(rate, peak) ? Percent(*rate, *peak) : std::nullopt;
}

void AddRateCells(const Peaks& peaks, OpCells& cells) {
  cells["flops_per_s"] = [](const OpRow& row) { return PerSecond(FlopsOf(row), row); };
  cells["bytes_per_s"] = [](const OpRow& row) { return PerSecond(row.figures.bytes, row); };
  cells["flops_per_byte"] = [](const OpRow& row) {
    return FlopsOf(row) && row.figures.bytes > 0 ? Cell(*FlopsOf(row) / *row.figures.bytes)
                                                 : Cell();
  };
  cells["peak_flops_percent"] = [&peaks](const OpRow& row) {
    return PercentOfPeak(PerSecond(FlopsOf(row), row), PeakFlopsOf(row, peaks));
  };
  cells["peak_bandwidth_percent"] = [&peaks](const OpRow& row) {
    return PercentOfPeak(PerSecond(row.figures.bytes, row), peaks.bytes_per_s());
  };
  cells["bound"] = [&peaks](const OpRow& row) {
    const std::optional<Roofline> roofline = RooflineOf(row, peaks);
    return roofline ? Cell(roofline->is_compute_bound ? "compute" : "memory") : Cell();
  };
  cells["roofline_percent"] = [&peaks](const OpRow& row) {
    return RooflineOf(row, peaks).value_or(Roofline()).percent;
  };
}

// The mean and the sample standard deviation of the self time per step and host.
void AddSpreadCells(double step_count, OpCells& cells) {
  cells["step_mean_us"] = [step_count](const OpRow& row) {
    return step_count > 0 ? Cell(row.figures.step_sum_us / step_count) : Cell();
  };
  cells["step_stddev_us"] = [step_count](const OpRow& row) {
    if (step_count < 2) return Cell();
    const double sum_us = row.figures.step_sum_us;
    const double variance =
        (row.figures.step_sum_us_squared - sum_us / step_count * sum_us) / (step_count - 1);
    return Cell(std::sqrt(std::max(variance, 0.0)));
  };
}

OpCells ProfileCells(const Capture& capture, absl::Span<const OpRow> ops) {
  std::array<double, 2> self_us_by_placement = {};
  for (const OpRow& op : ops)
    self_us_by_placement[IsOnDevice(op)] += op.figures.self_ticks / kPsPerUs;

  OpCells cells = {
      {"self_percent",
       [=](const OpRow& row) {
         return Percent(row.figures.self_ticks / kPsPerUs, self_us_by_placement[IsOnDevice(row)]);
       }},
      {"flops", [](const OpRow& row) { return row.figures.flops; }},
      {"bytes", [](const OpRow& row) { return row.figures.bytes; }},
  };

  AddSpreadCells(static_cast<double>(capture.summed_steps), cells);
  return cells;
}

TableHeading OpsHeading() {
  return {.name = "ops",
          .title = "Ops",
          .description =
              "Every op, summed over hosts and devices. Self time leaves out the ops that "
              "run inside it; the percentage is of all self time with the same placement.",
          .columns = {{"placement"},
                      {"module", Unit::kNone, true},
                      {"name"},
                      {"type"},
                      {"scope"},
                      {"calls"},
                      {"total_us", Unit::kMicros, true},
                      {"self_us", Unit::kMicros},
                      {"self_percent", Unit::kPercent},
                      {"flops", Unit::kFlops, true},
                      {"bytes", Unit::kBytes, true},
                      {"flops_per_s", Unit::kFlopsPerSecond, true},
                      {"bytes_per_s", Unit::kBytesPerSecond, true},
                      {"peak_flops_percent", Unit::kPercent, true},
                      {"peak_bandwidth_percent", Unit::kPercent, true},
                      {"step_mean_us", Unit::kMicros, true},
                      {"step_stddev_us", Unit::kMicros, true},
                      {"op_name", Unit::kNone, true},
                      {"matmul_flops", Unit::kFlops, true},
                      {"bound", Unit::kNone, true},
                      {"roofline_percent", Unit::kPercent, true},
                      {"location", Unit::kNone, true}},
          .overview_rows = 10,
          .keys = {"placement", "module", "name"}};
}

// This table is narrow enough to be read where the ops table leaves these columns out.
TableHeading RatesHeading() {
  return {.name = "op_rates",
          .title = "Op rates",
          .description = "How close the ops whose cost is known come to the device's peaks.",
          .columns = {{"name"},
                      {"self_us", Unit::kMicros},
                      {"flops_per_s", Unit::kFlopsPerSecond},
                      {"peak_flops_percent", Unit::kPercent},
                      {"bytes_per_s", Unit::kBytesPerSecond},
                      {"peak_bandwidth_percent", Unit::kPercent},
                      {"module", Unit::kNone, true},
                      {"bound"},
                      {"roofline_percent", Unit::kPercent, true},
                      {"flops_per_byte", Unit::kNone, true},
                      {"scope", Unit::kNone, true},
                      {"location", Unit::kNone, true}},
          .overview_rows = 5,
          .keys = {"module", "name"}};
}

TableHeading TypesHeading() {
  return {.name = "op_types",
          .title = "Op types",
          .description = "The ops table summed by type.",
          .columns = {{"placement"},
                      {"type"},
                      {"calls"},
                      {"total_us", Unit::kMicros},
                      {"self_us", Unit::kMicros},
                      {"self_percent", Unit::kPercent},
                      {"flops", Unit::kFlops, true},
                      {"bytes", Unit::kBytes, true},
                      {"matmul_flops", Unit::kFlops, true}},
          .keys = {"placement", "type"}};
}

// `rows` are the ops whose cost is known, costliest first.
void AddRooflineChart(const Capture& capture, const Peaks& peaks,
                      absl::Span<const OpRow* const> rows, Report& report) {
  constexpr size_t kMostPoints = 500;
  RooflineChart chart = {.tag = "ops/roofline",
                         .title = "Roofline of one device",
                         .bytes_per_s = peaks.bytes_per_s(),
                         .roofs = RoofsOf(capture, peaks)};
  double all_ps = 0;
  for (const OpTotals& op : capture.ops) {
    if (IsMainWork(capture, op)) all_ps += static_cast<double>(op.self_ps);
  }
  for (const OpRow* row : rows) {
    const std::optional<double> rate = PerSecond(FlopsOf(*row), *row);
    if (rate.value_or(0) <= 0 || row->figures.bytes.value_or(0) <= 0 ||
        PassesPeak(rate, PeakFlopsOf(*row, peaks)))
      continue;
    chart.points.push_back(
        {absl::StrCat(row->labels.name, row->scope.path.empty() ? "" : " in ", row->scope.path),
         *FlopsOf(*row) / *row->figures.bytes, *rate,
         Percent(row->figures.self_ticks, all_ps).value_or(0)});
    if (chart.points.size() == kMostPoints) break;
  }
  if (!chart.points.empty()) report.rooflines.push_back(std::move(chart));
}

}  // namespace

std::vector<OpRow> MakeOpRows(const Capture& capture, const Peaks& peaks, WorkerPool& pool) {
  constexpr size_t kOpsPerBatch = 512;
  std::vector<OpRow> rows(capture.ops.size());
  pool.ForEachBatch(rows.size(), kOpsPerBatch, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) rows[i] = RowOf(capture.ops[i], peaks);
  });
  return rows;
}

void PresentOps(const Capture& capture, const Peaks& peaks, absl::Span<const OpRow> ops,
                Report& report) {
  OpCells cells = ProfileCells(capture, ops);
  AddRateCells(peaks, cells);
  std::deque<OpRow> sums;
  std::vector<const OpRow*> rows = RankOps(JoinNamesakes(ops, sums), ByPlacement::kYes);
  report.tables.push_back(MakeOpTable(OpsHeading(), rows, kPsPerUs, cells));

  std::vector<double> self_ms;
  for (const OpRow* row : rows) {
    if (IsOnDevice(*row) == capture.has_device_ops)
      self_ms.push_back(row->figures.self_ticks / 1e9);
  }
  if (!self_ms.empty())
    report.histograms.push_back({"ops/self_time_ms", capture.first_step(), MakeBuckets(self_ms)});

  std::erase_if(rows, [](const OpRow* row) { return !FlopsOf(*row) && !row->figures.bytes; });
  const auto is_past_peak = [&](const OpRow* row) {
    return PassesPeak(PerSecond(FlopsOf(*row), *row), PeakFlopsOf(*row, peaks)) ||
           PassesPeak(PerSecond(row->figures.bytes, *row), peaks.bytes_per_s());
  };
  report.diagnostics.Note(
      "ops with no share of the peak, as their rate passes it; their data came from a cache, or "
      "their event is shorter than their work",
      std::ranges::count_if(rows, is_past_peak));
  report.tables.push_back(MakeOpTable(RatesHeading(), rows, kPsPerUs, cells));
  AddRooflineChart(capture, peaks, rows, report);
}

void PresentOpTypes(const Capture& capture, absl::Span<const OpRow> ops, Report& report) {
  const std::vector<OpRow> types = SumByType(ops, ByPlacement::kYes);
  report.tables.push_back(MakeOpTable(TypesHeading(), RankOps(PointersTo(types), ByPlacement::kYes),
                                      kPsPerUs, ProfileCells(capture, ops)));
}

}  // namespace tbforge::profile
