#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "profile/measure/measure.h"

namespace tbforge::profile {
namespace {

void DescribeDevice(const Device& device, pb::DeviceTimes& times) {
  times.set_name(std::string(device.name));
  times.set_is_helper_core(device.helped_device.has_value());
  times.set_model(std::string(device.model));
  for (const auto& [type, peak] : device.peaks.flops_per_s) {
    if (type == hlo::MatmulType::k16Bit) times.set_peak_flops_per_second(peak);
    if (device.peaks.flops_per_s.size() == 1) break;
    times.mutable_peak_flops_by_type()->Resize(static_cast<int>(type) + 1, 0);
    times.set_peak_flops_by_type(static_cast<int>(type), peak);
  }
  if (device.peaks.bytes_per_s) times.set_peak_bytes_per_second(*device.peaks.bytes_per_s);
  if (device.memory_bytes) times.set_memory_bytes(*device.memory_bytes);
}

}  // namespace

pb::HostProfile MeasureDevices(const HostAnalysis& analysis) {
  pb::HostProfile host;
  const Timeline& timeline = analysis.timeline;
  if (timeline.devices.empty() && timeline.cpu_count == 1) return host;
  for (size_t i = 0; i < analysis.times.devices.size(); ++i) {
    const Activities& activities = analysis.times.devices[i];
    pb::DeviceTimes& device = *host.add_devices();
    if (timeline.devices.empty()) {
      device.set_name(absl::StrCat("CPU:", i));
    } else {
      DescribeDevice(timeline.devices[i], device);
    }
    device.set_unattributed_ps(activities[Activity::kUnattributed].length());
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
  return host;
}

}  // namespace tbforge::profile
