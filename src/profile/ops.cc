// The tables of ops, and their roofline.
#include "capture/ops.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "hlo/matmul_type.h"
#include "profile/views.h"
#include "proto/op_store.pb.h"
#include "report/report.h"
#include "report/table.h"
#include "report/view.h"
#include "store/columns.h"

namespace tbforge::profile {
namespace {

using store::At;

// Calls `visit` with the ops of each name.
void ForEachNamedOp(const Ops& ops, auto visit) {
  const pb::OpColumns& all = ops.columns;
  for (uint32_t begin = 0, end = 1; begin < ops.size(); begin = end++) {
    while (end < ops.size() && At(all.name(), end) == At(all.name(), begin) &&
           At(all.module(), end) == At(all.module(), begin) &&
           At(all.place(), end) == At(all.place(), begin))
      ++end;
    visit(OpRange(begin, end));
  }
}

// How fast some ops ran.
struct Rates {
  // An importer that counts only products knows no other FLOPs.
  std::optional<double> flops() const {
    if (const std::optional<double> all = ops.Flops(range)) return all;
    const std::optional<double> products = ops.MatmulFlops(range);
    return products > 0 ? products : std::nullopt;
  }
  std::optional<double> PerSecond(std::optional<double> amount, pb::OpColumns::Flag known) const {
    const int64_t ps = ops.TotalPsWith(known, range);
    return amount && ps > 0 ? std::optional(*amount * 1e12 / static_cast<double>(ps))
                            : std::nullopt;
  }
  std::optional<double> flops_per_s() const {
    return PerSecond(flops(),
                     ops.Flops(range) ? pb::OpColumns::KNOWS_FLOPS : pb::OpColumns::KNOWS_PRODUCTS);
  }
  std::optional<double> bytes_per_s() const {
    return PerSecond(ops.Bytes(range), pb::OpColumns::KNOWS_BYTES);
  }
  std::optional<double> flops_per_byte() const {
    return flops() && ops.Bytes(range) > 0 ? std::optional(*flops() / *ops.Bytes(range))
                                           : std::nullopt;
  }

  // Of the peak for the types of its products, or of the 16-bit one if it has none. These two may
  // pass 100.
  std::optional<double> flops_percent() const {
    const std::optional<double> rate = ops.peaks.flops_per_s ? flops_per_s() : std::nullopt;
    if (!rate) return std::nullopt;
    const double products = ops.MatmulFlops(range).value_or(0);
    return Percent(*rate, products == 0
                              ? *ops.peaks.flops_per_s
                              : products * 1e12 / ops.ComputePs(range).value_or(INFINITY));
  }
  std::optional<double> bytes_percent() const {
    return ops.peaks.bytes_per_s && bytes_per_s() ? Percent(*bytes_per_s(), *ops.peaks.bytes_per_s)
                                                  : std::nullopt;
  }

  const Ops& ops;
  OpRange range;
};

bool PassesPeak(std::optional<double> percent) { return percent > 100 * kPeakTolerance; }
Cell UnlessPastPeak(std::optional<double> percent) {
  return PassesPeak(percent) ? Cell() : Cell(percent);
}
bool HasCost(const Ops& ops, OpRange range) {
  return ops.Bytes(range) || Rates{ops, range}.flops();
}

uint32_t HeaviestOf(const Ops& ops, OpRange range) {
  uint32_t heaviest = range.begin;
  for (uint32_t op = range.begin + 1; op < range.end; ++op)
    heaviest = ops.self_ps(op) > ops.self_ps(heaviest) ? op : heaviest;
  return heaviest;
}

struct OpChoice {
  SharedCapture capture;
  bool needs_cost = false;
};

// A row has the labels of the heaviest of its ops. Those of devices come first.
struct OpRows : Ranking {
  explicit OpRows(const OpChoice& choice)
      : capture(*choice.capture), ops(capture.ops), all(ops.columns) {
    std::vector<Entry> entries;
    ForEachNamedOp(ops, [&](OpRange own) {
      const int64_t ps = Ops::Sum(all.self_ps(), own);
      us_by_placement[ops.is_on_device(own.begin) ? 1 : 0] += PsToUs(ps);
      if (!choice.needs_cost || HasCost(ops, own))
        entries.emplace_back(
            (ops.is_on_device(own.begin) ? 0 : INT64_MAX) - std::max<int64_t>(ps, 0),
            starts.size());
      starts.push_back(own.begin);
    });
    starts.push_back(ops.size());
    Set(std::move(entries));
  }

  OpRange range(uint32_t i) const { return {starts[i], starts[i + 1]}; }
  Rates rates(uint32_t i) const { return {ops, range(i)}; }
  Cell Text(const store::Column<uint32_t>& column, uint32_t i) const {
    return TextOrUnknown(ops.Text(column, HeaviestOf(ops, range(i))));
  }
  double Us(const store::Column<int64_t>& column, uint32_t i) const {
    return PsToUs(Ops::Sum(column, range(i)));
  }

  // Of the self time in one steady step of one host.
  Cell StepDeviationUs(uint32_t i) const {
    const auto steps = static_cast<double>(capture.summed_steps);
    if (steps < 2) return {};
    const double sum_us = Us(all.step_self_ps(), i);
    return std::sqrt(std::max(
        (Ops::SumWide(all.step_self_ns_squared(), range(i)) / 1e6 - sum_us / steps * sum_us) /
            (steps - 1),
        0.0));
  }

  const Capture& capture;
  const Ops& ops;
  const pb::OpColumns& all;
  std::vector<uint32_t> starts;
  std::array<double, 2> us_by_placement = {};
};

const std::vector<ViewColumn<OpRows>>& OpTableColumns() {
  using Rows = const OpRows&;
  static const auto* const columns = new std::vector<ViewColumn<OpRows>>{
      {{"placement"},
       [](Rows rows, uint32_t i) -> Cell {
         return rows.ops.is_on_device(rows.starts[i]) ? "device" : "host";
       }},
      {{"module"}, [](Rows rows, uint32_t i) { return rows.Text(rows.all.module(), i); }},
      {{"name"}, [](Rows rows, uint32_t i) -> Cell { return rows.ops.name(rows.starts[i]); }},
      {{"type"}, [](Rows rows, uint32_t i) { return rows.Text(rows.all.type(), i); }},
      {{"scope"}, [](Rows rows, uint32_t i) { return rows.Text(rows.all.scope(), i); }},
      {{"calls"},
       [](Rows rows, uint32_t i) -> Cell { return Ops::Sum(rows.all.calls(), rows.range(i)); }},
      {{"total_us", Unit::kMicros},
       [](Rows rows, uint32_t i) -> Cell { return rows.Us(rows.all.total_ps(), i); }},
      {{"self_us", Unit::kMicros},
       [](Rows rows, uint32_t i) -> Cell { return rows.Us(rows.all.self_ps(), i); }},
      {{"self_percent", Unit::kPercent},
       [](Rows rows, uint32_t i) -> Cell {
         return Percent(rows.Us(rows.all.self_ps(), i),
                        rows.us_by_placement[rows.ops.is_on_device(rows.starts[i]) ? 1 : 0]);
       }},
      {{"flops", Unit::kFlops},
       [](Rows rows, uint32_t i) -> Cell { return rows.ops.Flops(rows.range(i)); }},
      {{"bytes", Unit::kBytes},
       [](Rows rows, uint32_t i) -> Cell { return rows.ops.Bytes(rows.range(i)); }},
      {{"flops_per_s", Unit::kFlopsPerSecond},
       [](Rows rows, uint32_t i) -> Cell { return rows.rates(i).flops_per_s(); }},
      {{"bytes_per_s", Unit::kBytesPerSecond},
       [](Rows rows, uint32_t i) -> Cell { return rows.rates(i).bytes_per_s(); }},
      {{"flops_per_byte"},
       [](Rows rows, uint32_t i) -> Cell { return rows.rates(i).flops_per_byte(); }},
      {{"peak_flops_percent", Unit::kPercent},
       [](Rows rows, uint32_t i) { return UnlessPastPeak(rows.rates(i).flops_percent()); }},
      {{"peak_bandwidth_percent", Unit::kPercent},
       [](Rows rows, uint32_t i) { return UnlessPastPeak(rows.rates(i).bytes_percent()); }},
      {{"step_mean_us", Unit::kMicros},
       [](Rows rows, uint32_t i) {
         return rows.capture.summed_steps > 0 ? Cell(rows.Us(rows.all.step_self_ps(), i) /
                                                     static_cast<double>(rows.capture.summed_steps))
                                              : Cell();
       }},
      {{"step_stddev_us", Unit::kMicros},
       [](Rows rows, uint32_t i) { return rows.StepDeviationUs(i); }},
      {{"op_name"}, [](Rows rows, uint32_t i) { return rows.Text(rows.all.framework_name(), i); }},
      {{"matmul_flops", Unit::kFlops},
       [](Rows rows, uint32_t i) -> Cell { return rows.ops.MatmulFlops(rows.range(i)); }},
      {{"bound"},
       [](Rows rows, uint32_t i) {
         const std::optional<Roofline> roofline = rows.ops.RooflineOf(rows.range(i));
         return roofline ? Cell(roofline->is_compute_bound ? "compute" : "memory") : Cell();
       }},
      {{"roofline_percent", Unit::kPercent},
       [](Rows rows, uint32_t i) -> Cell {
         return rows.ops.RooflineOf(rows.range(i)).value_or(Roofline()).percent;
       }},
      {{"location"}, [](Rows rows, uint32_t i) { return rows.Text(rows.all.location(), i); }},
      {{"shapes"}, [](Rows rows, uint32_t i) { return rows.Text(rows.all.shapes(), i); }},
      {{"compile_us", Unit::kMicros}, [](Rows rows, uint32_t i) {
         return rows.all.compile_ps().empty() ? Cell() : rows.Us(rows.all.compile_ps(), i);
       }}};
  return *columns;
}

constexpr auto kColumnsOfCost = std::to_array<absl::string_view>(
    {"flops", "bytes", "flops_per_s", "bytes_per_s", "flops_per_byte", "peak_flops_percent",
     "peak_bandwidth_percent", "matmul_flops", "bound", "roofline_percent"});

bool KnowsCosts(const Ops& ops) {
  return std::ranges::any_of(std::array{pb::OpColumns::KNOWS_FLOPS, pb::OpColumns::KNOWS_BYTES,
                                        pb::OpColumns::KNOWS_PRODUCTS},
                             [&](auto flag) { return ops.Has(flag, {0, ops.size()}); });
}

// The columns with these names. A name in brackets is a detail.
Table OpTable(TableHeading heading, OpChoice choice, absl::string_view names) {
  const bool knows_costs = KnowsCosts(choice.capture->ops);
  std::vector<ViewColumn<OpRows>> columns;
  for (absl::string_view name : absl::StrSplit(names, ' ')) {
    const bool is_detail = absl::ConsumePrefix(&name, "(") && absl::ConsumeSuffix(&name, ")");
    columns.push_back(*std::ranges::find(
        OpTableColumns(), name,
        [](const ViewColumn<OpRows>& one) -> const std::string& { return one.column.name; }));
    columns.back().column.is_detail = is_detail;
    if (!knows_costs && std::ranges::count(kColumnsOfCost, name) > 0)
      columns.back().cell = [](const OpRows& /*rows*/, uint32_t /*i*/) { return Cell(); };
  }
  return MakeView(std::move(heading), std::make_shared<const OpChoice>(std::move(choice)), columns);
}

// The peak of each type of product that ran, or the 16-bit one if none did.
std::vector<RooflineChart::Roof> RoofsOf(const Ops& ops) {
  std::map<double, hlo::MatmulType> types_by_peak;
  ops.ForEachProduct({0, ops.size()}, [&](const Product& product) {
    if (const std::optional<double> peak = ops.peaks.FlopsPerSecond(product.type))
      types_by_peak.emplace(*peak, product.type);
  });
  if (types_by_peak.empty() && ops.peaks.flops_per_s) return {{"peak", *ops.peaks.flops_per_s}};
  std::vector<RooflineChart::Roof> roofs;
  roofs.reserve(types_by_peak.size());
  for (const auto& [peak, type] : types_by_peak)
    roofs.push_back({absl::StrCat(hlo::NameOf(type), " peak"), peak});
  return roofs;
}

void AddRoofline(const Capture& capture, Report& report) {
  constexpr size_t kMostPoints = 500;
  const Ops& ops = capture.ops;
  if (ops.columns.flops().empty() && ops.columns.bytes().empty() &&
      ops.store.products().rows() == 0)
    return;
  std::vector<std::tuple<int64_t, uint32_t, uint32_t>> drawn;
  int64_t past_peak = 0;
  ForEachNamedOp(ops, [&](OpRange own) {
    const Rates rates = {ops, own};
    const bool passes = PassesPeak(rates.flops_percent());
    past_peak += passes || PassesPeak(rates.bytes_percent()) ? 1 : 0;
    if (!passes && rates.flops_per_s() > 0 && rates.flops_per_byte())
      drawn.emplace_back(~Ops::Sum(ops.columns.self_ps(), own), own.begin, own.end);
  });
  report.diagnostics.Note(
      "ops with no share of the peak, as their rate passes it; their data came from a cache, or "
      "their event is shorter than their work",
      past_peak);
  if (drawn.empty()) return;
  const size_t count = std::min(drawn.size(), kMostPoints);
  std::ranges::partial_sort(drawn, drawn.begin() + static_cast<ptrdiff_t>(count));
  RooflineChart chart = {.tag = "ops/roofline",
                         .title = "Roofline of one device",
                         .bytes_per_s = ops.peaks.bytes_per_s,
                         .roofs = RoofsOf(ops)};
  for (const auto& [rank, begin, end] : absl::MakeConstSpan(drawn).first(count)) {
    const Rates rates = {ops, {begin, end}};
    const absl::string_view scope = ops.scope(HeaviestOf(ops, rates.range));
    chart.points.push_back({absl::StrCat(ops.name(begin), scope.empty() ? "" : " in ", scope),
                            *rates.flops_per_byte(), *rates.flops_per_s(),
                            Percent(static_cast<double>(~rank), capture.op_ps).value_or(0)});
  }
  report.rooflines.push_back(std::move(chart));
}

}  // namespace

void PresentOps(const SharedCapture& capture, Report& report) {
  report.tables.push_back(OpTable(
      {.name = "ops",
       .title = "Ops",
       .description = "Every op, summed over hosts and devices. Self time leaves out the ops that "
                      "run inside it; the percentage is of all self time with the same placement.",
       .overview_rows = 10,
       .keys = {"placement", "module", "name"}},
      {capture},
      "placement (module) name type scope calls (total_us) self_us self_percent (flops) (bytes) "
      "(flops_per_s) (bytes_per_s) (peak_flops_percent) (peak_bandwidth_percent) (step_mean_us) "
      "(step_stddev_us) (op_name) (matmul_flops) (bound) (roofline_percent) (location) (shapes) "
      "(compile_us)"));
  // This table is narrow enough to be read where the ops table leaves these columns out.
  report.tables.push_back(
      OpTable({.name = "op_rates",
               .title = "Op rates",
               .description = "How close the ops whose cost is known come to the device's peaks.",
               .overview_rows = 5,
               .keys = {"module", "name"}},
              {capture, true},
              "name self_us flops_per_s peak_flops_percent bytes_per_s peak_bandwidth_percent "
              "(module) bound (roofline_percent) (flops_per_byte) (scope) (location) (shapes)"));

  const Ops& ops = capture->ops;
  std::vector<double> self_ms;
  ForEachNamedOp(ops, [&](OpRange own) {
    if (ops.is_on_device(own.begin) == ops.has_device_ops)
      self_ms.push_back(PsToMs(Ops::Sum(ops.columns.self_ps(), own)));
  });
  if (!self_ms.empty())
    report.histograms.push_back({"ops/self_time_ms", capture->first_step(), MakeBuckets(self_ms)});
  AddRoofline(*capture, report);
}

}  // namespace tbforge::profile
