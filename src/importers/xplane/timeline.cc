#include "importers/xplane/timeline.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/scan/catalogue.h"
#include "importers/xplane/scan/event_key.h"
#include "importers/xplane/scan/scan.h"
#include "importers/xplane/timeline_source.h"

namespace tbforge::xplane {
namespace {

std::string CaptureOf(const Dump& dump) {
  return NamedFolder(dump.path().parent_path()).filename().string();
}

// Old dumps have no wall clock, but their folder is named after the time, in an unknown zone.
int64_t StartUnixNs(const Dump& dump) {
  if (dump.space().start_unix_ns > 0) return dump.space().start_unix_ns;
  absl::Time time;
  const std::string folder = CaptureOf(dump);
  if (!absl::ParseTime("%Y_%m_%d_%H_%M_%S", folder, &time, nullptr)) return 0;
  return std::max<int64_t>(absl::ToUnixNanos(time), 0);
}

std::optional<double> Peak(const Stats& stats, StatKey key, double unit) {
  const double peak = stats.Real(key).value_or(0) * unit;
  return std::isfinite(peak) && peak > 0 ? std::optional(peak) : std::nullopt;
}

Device DescribeDevice(const Plane& plane) {
  using enum StatKey;
  const Stats stats = Stats::OfPlane(plane);
  const auto stated_bandwidth = Peak(stats, kPeakGigabytesPerSecond, 1e9);
  return {.name = absl::StripPrefix(plane.name, "/device:"),
          .model = stats.Text(stats.Has(kDeviceModel) ? kDeviceModel : kDeviceVendor),
          .peak_flops_per_second = Peak(stats, kPeakTeraflops, 1e12),
          .peak_bytes_per_second =
              stated_bandwidth ? stated_bandwidth : Peak(stats, kMemoryBandwidth, 1)};
}

}  // namespace

Timeline ReadTimeline(std::shared_ptr<Dump> dump, const ReadContext& context,
                      Diagnostics& diagnostics) {
  ScannedEvents events = Scan(*dump, context, diagnostics);
  Timeline timeline = {.host = dump->host(),
                       .capture = CaptureOf(*dump),
                       .start_unix_ns = StartUnixNs(*dump),
                       .event_count = events.event_count,
                       .errors = dump->space().errors,
                       .warnings = dump->space().warnings,
                       .tracks = std::move(events.tracks)};
  for (const Plane* plane : events.devices) timeline.devices.push_back(DescribeDevice(*plane));
  for (const Allocator& allocator : events.allocators) {
    timeline.allocators.push_back(allocator.name.empty() ? absl::StrCat(allocator.tpu_index)
                                                         : std::string(allocator.name));
  }
  CatalogueOps(dump->space(), events.keys, context.pool, timeline, diagnostics);
  timeline.source = MakeTimelineSource(std::move(dump));
  return timeline;
}

}  // namespace tbforge::xplane
