#include "profile/present/roofline.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "profile/options.h"
#include "profile/thresholds.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {

Peaks::Peaks(const Capture& capture, const Options& options)
    : flops_per_s_(options.Number(kPeakFlops)), bytes_per_s_(capture.peak_bytes_per_second) {
  if (flops_per_s_ || !capture.peak_flops_per_second) return;
  flops_per_s_ = capture.peak_flops_per_second;
  for (const Host& host : capture.hosts) {
    const auto device = std::ranges::find_if(host.profile->devices(), IsWorkingDevice);
    if (device == host.profile->devices().end()) continue;
    flops_by_type_.assign(device->peak_flops_by_type().begin(), device->peak_flops_by_type().end());
    return;
  }
}

std::optional<double> Peaks::FlopsPerSecond(hlo::MatmulType type) const {
  if (flops_by_type_.empty()) return flops_per_s_;
  const auto index = static_cast<size_t>(type);
  return index < flops_by_type_.size() && flops_by_type_[index] > 0
             ? std::optional(flops_by_type_[index])
             : std::nullopt;
}

double Peaks::ComputePs(const OpTotals& op) const {
  const auto at_peak = [](absl::uint128 flops, std::optional<double> peak) {
    return flops == 0 ? 0 : static_cast<double>(flops) * 1e12 / peak.value_or(NAN);
  };
  if (op.collective) return NAN;
  // Without its program, a TPU's op has only the sum of all its FLOPs.

  if (!op.is_matmul_known) return op.has_flops ? at_peak(op.flops, flops_per_s_) : NAN;
  double ps = 0;
  for (const pb::ProductTotals& product : op.products)
    ps += at_peak(ValueOf(product.flops()), FlopsPerSecond(TypeOf(product)));
  return ps;
}

bool IsMainWork(const Capture& capture, const OpTotals& op) {
  return op.on_device == capture.has_device_ops && !op.on_helper_core && op.type != kDatasetType;
}

std::vector<RooflineChart::Roof> RoofsOf(const Capture& capture, const Peaks& peaks) {
  std::map<double, hlo::MatmulType> types_by_peak;
  for (const OpTotals& op : capture.ops) {
    for (const pb::ProductTotals& product : op.products) {
      if (const auto peak = peaks.FlopsPerSecond(TypeOf(product)))
        types_by_peak.emplace(*peak, TypeOf(product));
    }
  }
  if (types_by_peak.empty() && peaks.flops_per_s()) return {{"peak", *peaks.flops_per_s()}};
  std::vector<RooflineChart::Roof> roofs;
  roofs.reserve(types_by_peak.size());
  for (const auto& [peak, type] : types_by_peak)
    roofs.push_back({absl::StrCat(hlo::NameOf(type), " peak"), peak});
  return roofs;
}

std::optional<Roofline> RooflineOf(const OpRow& op, const Peaks& peaks) {
  const OpFigures& figures = op.figures;
  if (!figures.bytes || !peaks.bytes_per_s() || std::isnan(figures.peak_compute_ticks) ||
      absl::EndsWith(op.labels.type, "-start") || absl::EndsWith(op.labels.type, "-done"))
    return std::nullopt;
  const double moving_ps = *figures.bytes * 1e12 / *peaks.bytes_per_s();
  Roofline roofline = {figures.peak_compute_ticks > moving_ps,
                       std::max(figures.peak_compute_ticks, moving_ps)};
  if (roofline.least_ps <= 0) return std::nullopt;
  if (roofline.least_ps <= figures.total_ticks * kPeakTolerance)
    roofline.percent = Percent(roofline.least_ps, figures.total_ticks);
  return roofline;
}

}  // namespace tbforge::profile
