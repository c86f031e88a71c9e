#include <algorithm>
#include <optional>

#include "base/statistics.h"
#include "profile/options.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

// The FLOPs of all devices in a mean step, or per second where the profile has no steps.
std::optional<double> FlopRate(const Capture& capture, double devices) {
  std::optional<double> all;
  double in_steps = 0;
  for (const pb::OpTotals& op : capture.measured.ops()) {
    if (!op.has_flops() || op.on_helper_core() || op.calls() <= 0) continue;
    const auto flops = static_cast<double>(ValueOf(op.flops()));
    all = all.value_or(0) + flops;
    in_steps += flops * static_cast<double>(op.step_calls()) / static_cast<double>(op.calls());
  }
  if (!all) return std::nullopt;
  if (capture.has_step_calls && capture.mean_period_us && in_steps > 0)
    return in_steps / StepsPerHost(capture) * 1e6 / *capture.mean_period_us;
  double span_ps = 0;
  for (const Host& host : capture.hosts) {
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      if (IsWorkingDevice(device)) span_ps += static_cast<double>(device.span_ps());
    }
  }
  return span_ps > 0 ? std::optional(*all * 1e12 / (span_ps / devices)) : std::nullopt;
}

}  // namespace

void PresentThroughput(const Capture& capture, const Options& options, Report& report) {
  const double devices = std::max(static_cast<double>(capture.device_count), 1.0);
  const std::optional<double> flops_per_step = options.Number(kFlopsPerStep);
  const std::optional<double> peak_flops = options.Number(kPeakFlops);
  std::optional<double> flop_rate;
  if (!flops_per_step) {
    flop_rate = FlopRate(capture, devices);
  } else if (capture.mean_period_us) {
    flop_rate = *flops_per_step * 1e6 / *capture.mean_period_us;
  } else {
    report.diagnostics.Note("--flops-per-step was not used: the profile has no steps");
  }
  const auto peak = peak_flops ? peak_flops : capture.peak_flops_per_second;
  AddFigure(report, "flops_per_s", "FLOP/s of all devices", Unit::kFlopsPerSecond, flop_rate);
  if (flop_rate && peak) {
    const bool is_impossible = *flop_rate > *peak * devices * kPeakTolerance;
    const bool is_given = flops_per_step || peak_flops;
    if (is_impossible)
      report.diagnostics.Note(
          is_given
              ? "FLOP utilisation is above 100%; check --flops-per-step and --peak-flops"
              : "no FLOP utilisation: the count passes the devices' peak, so it must be wrong");
    if (!is_impossible || is_given)
      AddFigure(report, "flop_utilization_percent", "FLOP utilisation", Unit::kPercent,
                Percent(*flop_rate, *peak * devices));
  } else if (flop_rate) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no peak; give it with --peak-flops");
  } else if (peak_flops && !flops_per_step) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no costs; give --flops-per-step");
  }
}

}  // namespace tbforge::profile
