#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/strip.h"
#include "base/text.h"
#include "xplane/dump/event.h"
#include "xplane/measure/measure.h"

namespace tbforge::xplane {
namespace {

std::optional<double> Peak(const Stats& stats, StatKey key, double unit) {
  const double peak = stats.Real(key).value_or(0) * unit;
  return std::isfinite(peak) && peak > 0 ? std::optional(peak) : std::nullopt;
}

void DescribeDevice(const Plane& plane, pb::DeviceTimes& device) {
  using enum StatKey;
  const Stats stats = Stats::OfPlane(plane);
  device.set_name(std::string(absl::StripPrefix(plane.name, "/device:")));
  device.set_model(std::string(stats.Text(stats.Has(kDeviceModel) ? kDeviceModel : kDeviceVendor)));
  if (const auto peak = Peak(stats, kPeakTeraflops, 1e12)) device.set_peak_flops_per_second(*peak);
  for (const auto peak :
       {Peak(stats, kMemoryBandwidth, 1), Peak(stats, kPeakGigabytesPerSecond, 1e9)}) {
    if (peak) device.set_peak_bytes_per_second(*peak);
  }
}

}  // namespace

void MeasureDevices(const Analysis& analysis, pb::HostProfile& host) {
  for (size_t i = 0; i < analysis.timeline.devices.size(); ++i) {
    const Activities& activities = analysis.times.devices[i];
    pb::DeviceTimes& device = *host.add_devices();
    DescribeDevice(*analysis.timeline.devices[i], device);
    IntervalSet busy = activities[Activity::kCompute];
    device.set_compute_ps(busy.length());
    busy.Unite(activities[Activity::kCollective]);
    device.set_collective_ps(activities[Activity::kCollective].length());
    device.set_collective_exposed_ps(busy.length() - device.compute_ps());
    busy.Unite(activities[Activity::kCopy]);
    device.set_busy_ps(busy.length());
    Interval span = busy.extent();
    span.Cover(activities[Activity::kInputWait].extent());
    device.set_span_ps(span.length());
  }
  std::stable_sort(host.mutable_devices()->pointer_begin(), host.mutable_devices()->pointer_end(),
                   [](const auto* a, const auto* b) { return NaturalLess(a->name(), b->name()); });
}

}  // namespace tbforge::xplane
