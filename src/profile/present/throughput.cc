// The FLOPs of a step, and what share of the devices' peak they are.
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/options.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

// FLOPs of all devices, either in the steps that count or in the whole profile.
struct FlopCount {
  std::optional<double> all;
  std::optional<double> matmul;
  double recomputed = 0;
  std::map<hlo::MatmulType, double> by_type;
  double op_ps = 0;
  double uncounted_ps = 0;

  double UncountedPercent() const { return Percent(uncounted_ps, op_ps).value_or(0); }
};

FlopCount CountFlops(const Capture& capture, bool in_steps) {
  const bool has_products = std::ranges::any_of(capture.ops, [&](const OpTotals& op) {
    return op.is_matmul_known && IsMainWork(capture, op);
  });
  FlopCount count;
  for (const OpTotals& op : capture.ops) {
    if (!IsMainWork(capture, op) || op.calls <= 0) continue;
    const double share =
        in_steps ? static_cast<double>(op.step_calls) / static_cast<double>(op.calls) : 1;
    double matmul = 0;
    for (const pb::ProductTotals& product : op.products) {
      const auto flops =
          static_cast<double>(ValueOf(in_steps ? product.step_flops() : product.flops()));
      matmul += flops;
      count.by_type[TypeOf(product)] += flops;
      if (product.is_recomputed()) count.recomputed += flops;
    }
    if (op.is_matmul_known) count.matmul = count.matmul.value_or(0) + matmul;
    if (op.has_flops || op.is_matmul_known)
      count.all =
          count.all.value_or(0) + (op.has_flops ? static_cast<double>(op.flops) * share : matmul);
    count.op_ps += static_cast<double>(op.self_ps) * share;
    if (has_products || !op.has_flops)
      count.uncounted_ps += static_cast<double>(op.uncounted_ps) * share;
  }
  return count;
}

// The peak of one device for the mix of types that was counted.
std::optional<double> PeakOfMix(const FlopCount& count, const Peaks& peaks) {
  constexpr double kNegligibleShare = 0.01;
  double flops = 0;
  double seconds = 0;
  for (const auto& [type, amount] : count.by_type) {
    const std::optional<double> peak = peaks.FlopsPerSecond(type);
    if (!peak && amount > kNegligibleShare * count.matmul.value_or(0)) return std::nullopt;
    if (!peak) continue;
    flops += amount;
    seconds += amount / *peak;
  }
  return seconds > 0 ? flops / seconds : peaks.flops_per_s();
}

// The mean time from a working device's first op to its last.
double DeviceSeconds(const Capture& capture) {
  double span_ps = 0;
  for (const Host& host : capture.hosts) {
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      if (IsWorkingDevice(device)) span_ps += static_cast<double>(device.span_ps());
    }
  }
  return span_ps / 1e12 / std::max(static_cast<double>(capture.device_count), 1.0);
}

// FLOP/s of all devices.
struct FlopRates {
  std::optional<double> all;
  std::optional<double> hardware;
  std::optional<double> model;
};

FlopRates RatesOf(const FlopCount& count, double seconds, Diagnostics& diagnostics) {
  if (!count.all) return {};
  const double uncounted = count.UncountedPercent();
  if (uncounted >= kUncountedNotePercent) {
    diagnostics.Note(
        absl::StrCat("the FLOPs of ", HumanPercent(uncounted),
                     " of the op time are unknown, as those of custom kernels are, so ",
                     uncounted > kMostUncountedPercent
                         ? "there is no FLOP utilisation; give --flops-per-step"
                         : "the FLOP counts and the utilisation are lower bounds"));
  }
  if (uncounted > kMostUncountedPercent || seconds <= 0) return {};
  // Without its programs, a TPU states only the sum of all FLOPs.
  if (!count.matmul) return {*count.all / seconds, *count.all / seconds};
  return {*count.all / seconds, *count.matmul / seconds,
          (*count.matmul - count.recomputed) / seconds};
}

void AddUtilization(const FlopRates& rates, double peak, bool is_given, Report& report) {
  if (*rates.hardware > peak * kPeakTolerance) {
    report.diagnostics.Note(
        is_given ? "FLOP utilisation is above 100%; check --flops-per-step and --peak-flops"
                 : "no FLOP utilisation: the count passes the devices' peak, so it must be wrong");
    if (!is_given) return;
  }
  AddFigure(report, "flop_utilization_percent", "FLOP utilisation", Unit::kPercent,
            Percent(*rates.hardware, peak));
  if (rates.model)
    AddFigure(report, "model_flop_utilization_percent", "Model FLOP utilisation", Unit::kPercent,
              Percent(*rates.model, peak));
}

Table PeaksOfTypes(const FlopCount& count, const Peaks& peaks) {
  Table table({.name = "device_peaks",
               .title = "Device peaks",
               .description = "The peaks of one device for each type of matrix product that ran. "
                              "An op with fewer FLOPs per byte than the ridge is bound by memory.",
               .columns = {{"type"},
                           {"matmul_percent", Unit::kPercent},
                           {"flops_per_s", Unit::kFlopsPerSecond},
                           {"bytes_per_s", Unit::kBytesPerSecond},
                           {"ridge_flops_per_byte"}},
               .keys = {"type"}});
  std::vector<std::pair<hlo::MatmulType, double>> types(count.by_type.begin(), count.by_type.end());
  if (types.empty() && count.all) types.emplace_back(hlo::MatmulType::k16Bit, 0);
  std::ranges::stable_sort(types, std::greater(), [](const auto& entry) { return entry.second; });
  for (const auto& [type, flops] : types) {
    const std::optional<double> peak = peaks.FlopsPerSecond(type);
    if (!peak) continue;
    table.AddRow({hlo::NameOf(type), Percent(flops, count.matmul.value_or(0)), peak,
                  peaks.bytes_per_s(),
                  peaks.bytes_per_s() ? Cell(*peak / *peaks.bytes_per_s()) : Cell()});
  }
  return table;
}

}  // namespace

void PresentThroughput(const Capture& capture, const Peaks& peaks, const Options& options,
                       Report& report) {
  FlopCount count = CountFlops(capture, /*in_steps=*/true);
  const bool has_steps = capture.has_step_calls && capture.mean_period_us && count.op_ps > 0;
  if (!has_steps) count = CountFlops(capture, /*in_steps=*/false);
  if (has_steps && count.matmul &&
      (*count.matmul > 0 || count.UncountedPercent() <= kMostUncountedPercent)) {
    AddFigure(report, "matmul_flops_per_step", "Matmul FLOPs per step", Unit::kFlops,
              *count.matmul / StepsPerHost(capture));
    AddFigure(report, "model_flops_per_step", "Without recomputation", Unit::kFlops,
              (*count.matmul - count.recomputed) / StepsPerHost(capture));
  }
  report.tables.push_back(PeaksOfTypes(count, peaks));

  const std::optional<double> flops_per_step = options.Number(kFlopsPerStep);
  FlopRates rates;
  if (!flops_per_step) {
    rates = RatesOf(
        count,
        has_steps ? StepsPerHost(capture) * *capture.mean_period_us / 1e6 : DeviceSeconds(capture),
        report.diagnostics);
  } else if (capture.mean_period_us) {
    const double rate = *flops_per_step * 1e6 / *capture.mean_period_us;
    rates = {rate, rate, rate};
  } else {
    report.diagnostics.Note("--flops-per-step was not used: the profile has no steps");
  }
  AddFigure(report, "flops_per_s", "FLOP/s of all devices", Unit::kFlopsPerSecond, rates.all);
  const std::optional<double> peak = PeakOfMix(count, peaks);
  if (rates.hardware && peak) {
    const double devices = std::max(static_cast<double>(capture.device_count), 1.0);
    AddUtilization(rates, *peak * devices, flops_per_step || options.Has(kPeakFlops), report);
  } else if (rates.hardware) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no peak; give it with --peak-flops");
  } else if (options.Has(kPeakFlops) && !flops_per_step && !count.all) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no costs; give --flops-per-step");
  }
}

}  // namespace tbforge::profile
