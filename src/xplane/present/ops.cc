#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "base/units.h"
#include "report/scope.h"
#include "xplane/present/present.h"
#include "xplane/wide_sum.h"

namespace tbforge::xplane {
namespace {

struct OpSums {
  const pb::OpTotals* heaviest = nullptr;  // Lends the row its names.
  std::string scope;
  int64_t calls = 0;
  int64_t total_ps = 0;
  int64_t self_ps = 0;
  std::optional<double> flops;
  std::optional<double> bytes;
  double step_sum_us = 0;
  double step_sum_us_squared = 0;

  void Add(const pb::OpTotals& op) {
    if (heaviest == nullptr || op.self_ps() > heaviest->self_ps()) heaviest = &op;
    calls += op.calls();
    total_ps += op.total_ps();
    self_ps += op.self_ps();
    if (op.has_flops()) flops = flops.value_or(0) + static_cast<double>(ValueOf(op.flops()));
    if (op.has_bytes()) bytes = bytes.value_or(0) + static_cast<double>(ValueOf(op.bytes()));
    step_sum_us += PsToUs(op.step_self_ps());
    step_sum_us_squared += static_cast<double>(ValueOf(op.step_self_ns_squared())) / 1e6;
  }
};

// A recompiled function reuses its module's and ops' names, perhaps for other work. Such ops lie
// next to each other and share a row.
std::vector<OpSums> SumByName(const pb::XPlanePartial& measured) {
  std::vector<OpSums> rows;
  rows.reserve(measured.ops_size());
  for (const pb::OpTotals& op : measured.ops()) {
    const pb::OpTotals* last = rows.empty() ? nullptr : rows.back().heaviest;
    if (last == nullptr || last->name() != op.name() || last->module() != op.module() ||
        last->on_device() != op.on_device()) {
      rows.emplace_back();
    }
    rows.back().Add(op);
  }
  return rows;
}

void FindScopes(std::vector<OpSums>& rows, WorkerPool& pool) {
  constexpr size_t kBatch = 512;
  pool.ForEach((rows.size() + kBatch - 1) / kBatch, [&](size_t batch) {
    for (OpSums& row : absl::MakeSpan(rows).subspan(batch * kBatch, kBatch)) {
      row.scope = ScopeOf(row.heaviest->framework_name()).path;
    }
  });
}

std::vector<OpSums> SumByType(const pb::XPlanePartial& measured) {
  std::map<std::pair<bool, absl::string_view>, OpSums> by_type;
  for (const pb::OpTotals& op : measured.ops()) by_type[{op.on_device(), op.type()}].Add(op);
  std::vector<OpSums> rows;
  rows.reserve(by_type.size());
  for (const auto& [type, sums] : by_type) rows.push_back(sums);
  return rows;
}

// Device ops first, and the heaviest first. The keys are copied, to be close together in memory.
std::vector<const OpSums*> Rank(const std::vector<OpSums>& rows) {
  std::vector<std::tuple<bool, int64_t, const OpSums*>> keys;
  keys.reserve(rows.size());
  for (const OpSums& row : rows) keys.emplace_back(!row.heaviest->on_device(), -row.self_ps, &row);
  std::ranges::sort(keys);
  std::vector<const OpSums*> ranked;
  ranked.reserve(rows.size());
  for (const auto& [is_host, lightness, row] : keys) ranked.push_back(row);
  return ranked;
}

// Ranking scatters the rows, and the names of each lie at the end of a chain of pointers. So each
// link is fetched two rows before the next one is followed.
void PrefetchAhead(absl::Span<const OpSums* const> rows) {
  if (rows.size() <= 8) return;
  __builtin_prefetch(rows[8]);
  __builtin_prefetch(rows[6]->heaviest);
  __builtin_prefetch(rows[6]->scope.data());
  const pb::OpTotals& near = *rows[4]->heaviest;
  const pb::OpTotals& nearer = *rows[2]->heaviest;
  for (const auto text : {&pb::OpTotals::module, &pb::OpTotals::name, &pb::OpTotals::type,
                          &pb::OpTotals::framework_name}) {
    __builtin_prefetch(&(near.*text)());
    __builtin_prefetch((nearer.*text)().data());
  }
}

absl::string_view PlacementOf(const pb::OpTotals& op) { return op.on_device() ? "device" : "host"; }

std::optional<double> PerSecond(std::optional<double> amount, int64_t ps) {
  return amount && ps > 0 ? std::optional(*amount * 1e12 / static_cast<double>(ps)) : std::nullopt;
}

std::optional<double> PercentOfPeak(std::optional<double> rate, std::optional<double> peak) {
  return rate && peak ? Percent(*rate, *peak) : std::nullopt;
}

// Per second, and as a share of the device's peak.
struct OpRates {
  std::optional<double> flops;
  std::optional<double> bytes;
  std::optional<double> flops_percent;
  std::optional<double> bytes_percent;
};

class OpTables {
 public:
  explicit OpTables(const Capture& capture) : capture_(capture) {
    for (const pb::OpTotals& op : capture.measured.ops()) {
      self_us_by_placement_[op.on_device()] += PsToUs(op.self_ps());
    }
    for (const Host& host : capture.hosts) step_count_ += host.profile->steps_size();
  }

  Table ByName(const std::vector<const OpSums*>& rows) const {
    Table table({
        .name = "ops",
        .title = "Ops",
        .description = "Every op, summed over hosts and devices. Self time leaves out the ops that "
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
                    {"op_name", Unit::kNone, true}},
        .overview_rows = 10,
    });
    table.Reserve(rows.size());
    for (const OpSums* const& row : rows) {
      PrefetchAhead(absl::MakeConstSpan(rows).subspan(&row - rows.data()));
      const pb::OpTotals& op = *row->heaviest;
      const OpRates rates = RatesOf(*row);
      const auto [mean_us, stddev_us] = SpreadOf(*row);
      table.AddRow({PlacementOf(op), TextOrUnknown(op.module()), op.name(),
                    TextOrUnknown(op.type()), TextOrUnknown(row->scope), row->calls,
                    PsToUs(row->total_ps), PsToUs(row->self_ps), ShareOf(*row), row->flops,
                    row->bytes, rates.flops, rates.bytes, rates.flops_percent, rates.bytes_percent,
                    mean_us, stddev_us, TextOrUnknown(op.framework_name())});
    }
    return table;
  }

  // Narrow enough to be read where the ops table leaves these columns out.
  Table Rates(const std::vector<const OpSums*>& rows) const {
    Table table({.name = "op_rates",
                 .title = "Op rates",
                 .description = "How close the ops whose cost is known come to the device's peaks.",
                 .columns = {{"name"},
                             {"self_us", Unit::kMicros},
                             {"flops_per_s", Unit::kFlopsPerSecond},
                             {"peak_flops_percent", Unit::kPercent},
                             {"bytes_per_s", Unit::kBytesPerSecond},
                             {"peak_bandwidth_percent", Unit::kPercent},
                             {"module", Unit::kNone, true}},
                 .overview_rows = 5});
    for (const OpSums* row : rows) {
      if (!row->flops && !row->bytes) continue;
      const OpRates rates = RatesOf(*row);
      table.AddRow({row->heaviest->name(), PsToUs(row->self_ps), rates.flops, rates.flops_percent,
                    rates.bytes, rates.bytes_percent, TextOrUnknown(row->heaviest->module())});
    }
    return table;
  }

  Table ByType(const std::vector<const OpSums*>& rows) const {
    Table table({.name = "op_types",
                 .title = "Op types",
                 .description = "The ops table summed by type.",
                 .columns = {{"placement"},
                             {"type"},
                             {"calls"},
                             {"total_us", Unit::kMicros},
                             {"self_us", Unit::kMicros},
                             {"self_percent", Unit::kPercent},
                             {"flops", Unit::kFlops, true},
                             {"bytes", Unit::kBytes, true}}});
    for (const OpSums* row : rows) {
      table.AddRow({PlacementOf(*row->heaviest), TextOrUnknown(row->heaviest->type()), row->calls,
                    PsToUs(row->total_ps), PsToUs(row->self_ps), ShareOf(*row), row->flops,
                    row->bytes});
    }
    return table;
  }

 private:
  OpRates RatesOf(const OpSums& row) const {
    const auto flops = PerSecond(row.flops, row.total_ps);
    const auto bytes = PerSecond(row.bytes, row.total_ps);
    return {flops, bytes, PercentOfPeak(flops, capture_.peak_flops_per_second),
            PercentOfPeak(bytes, capture_.peak_bytes_per_second)};
  }

  std::optional<double> ShareOf(const OpSums& row) const {
    return Percent(PsToUs(row.self_ps), self_us_by_placement_[row.heaviest->on_device()]);
  }

  // The mean and sample standard deviation of the self time per step and host.
  std::pair<std::optional<double>, std::optional<double>> SpreadOf(const OpSums& row) const {
    if (step_count_ == 0) return {};
    const double mean = row.step_sum_us / step_count_;
    if (step_count_ == 1) return {mean, std::nullopt};
    const double variance = (row.step_sum_us_squared - mean * row.step_sum_us) / (step_count_ - 1);
    return {mean, std::sqrt(std::max(variance, 0.0))};
  }

  const Capture& capture_;
  std::array<double, 2> self_us_by_placement_ = {};
  double step_count_ = 0;
};

}  // namespace

void PresentOps(const Capture& capture, WorkerPool& pool, Report& report) {
  const OpTables tables(capture);
  std::vector<OpSums> by_name = SumByName(capture.measured);
  FindScopes(by_name, pool);
  const std::vector<const OpSums*> ranked = Rank(by_name);
  report.tables.push_back(tables.ByName(ranked));
  report.tables.push_back(tables.Rates(ranked));

  std::vector<double> self_ms;
  for (const OpSums& row : by_name) {
    if (row.heaviest->on_device() == capture.has_device_ops) self_ms.push_back(PsToMs(row.self_ps));
  }
  if (self_ms.empty()) return;
  report.histograms.push_back({"ops/self_time_ms", capture.first_step(), MakeBuckets(self_ms)});
}

void PresentOpTypes(const Capture& capture, Report& report) {
  report.tables.push_back(OpTables(capture).ByType(Rank(SumByType(capture.measured))));
}

void PresentThroughput(const Capture& capture, const Options& options, Report& report) {
  const double devices = std::max(static_cast<double>(capture.device_count), 1.0);
  std::optional<double> flop_rate;
  if (options.flops_per_step) {
    // The pauses between steps count: nothing is computed in them.
    const auto step_us =
        report.FindFigure("step_period_us").value_or(capture.median_step_us.value_or(0));
    if (step_us > 0) flop_rate = *options.flops_per_step * 1e6 / step_us;
    if (!flop_rate)
      report.diagnostics.Note("--flops-per-step was not used: the profile has no steps");
  } else {
    OpSums all;
    for (const pb::OpTotals& op : capture.measured.ops()) all.Add(op);
    double span_ps = 0;
    for (const Host& host : capture.hosts) {
      for (const pb::DeviceTimes& device : host.profile->devices()) {
        if (device.compute_ps() > 0) span_ps += static_cast<double>(device.span_ps());
      }
    }
    if (all.flops && span_ps > 0) flop_rate = *all.flops * 1e12 / (span_ps / devices);
  }
  const auto peak = options.peak_flops ? options.peak_flops : capture.peak_flops_per_second;
  AddFigure(report, "flops_per_s", "FLOP/s of all devices", Unit::kFlopsPerSecond, flop_rate);
  if (flop_rate && peak) {
    AddFigure(report, "flop_utilization_percent", "FLOP utilisation", Unit::kPercent,
              Percent(*flop_rate, *peak * devices));
  } else if (flop_rate) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no peak; give it with --peak-flops");
  } else if (options.peak_flops && !options.flops_per_step) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no costs; give --flops-per-step");
  }
}

}  // namespace tbforge::xplane
