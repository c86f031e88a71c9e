#include <algorithm>
#include <optional>

#include "base/statistics.h"
#include "profile/options.h"
#include "profile/present/present.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {

void PresentThroughput(const Capture& capture, const Options& options, Report& report) {
  const double devices = std::max(static_cast<double>(capture.device_count), 1.0);
  const std::optional<double> flops_per_step = options.Number(kFlopsPerStep);
  const std::optional<double> peak_flops = options.Number(kPeakFlops);
  std::optional<double> flop_rate;
  if (flops_per_step) {
    // The pauses between steps count: nothing is computed in them.
    const auto step_us =
        report.FindFigure("step_period_us").value_or(capture.median_step_us.value_or(0));
    if (step_us > 0) flop_rate = *flops_per_step * 1e6 / step_us;
    if (!flop_rate)
      report.diagnostics.Note("--flops-per-step was not used: the profile has no steps");
  } else {
    std::optional<double> flops;
    for (const pb::OpTotals& op : capture.measured.ops()) {
      if (op.has_flops()) flops = flops.value_or(0) + static_cast<double>(ValueOf(op.flops()));
    }
    double span_ps = 0;
    for (const Host& host : capture.hosts) {
      for (const pb::DeviceTimes& device : host.profile->devices()) {
        if (device.compute_ps() > 0) span_ps += static_cast<double>(device.span_ps());
      }
    }
    if (flops && span_ps > 0) flop_rate = *flops * 1e12 / (span_ps / devices);
  }
  const auto peak = peak_flops ? peak_flops : capture.peak_flops_per_second;
  AddFigure(report, "flops_per_s", "FLOP/s of all devices", Unit::kFlopsPerSecond, flop_rate);
  if (flop_rate && peak) {
    AddFigure(report, "flop_utilization_percent", "FLOP utilisation", Unit::kPercent,
              Percent(*flop_rate, *peak * devices));
  } else if (flop_rate) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no peak; give it with --peak-flops");
  } else if (peak_flops && !flops_per_step) {
    report.diagnostics.Note("no FLOP utilisation: the dump has no costs; give --flops-per-step");
  }
}

}  // namespace tbforge::profile
