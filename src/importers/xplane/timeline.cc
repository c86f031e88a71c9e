#include "importers/xplane/timeline.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "analysis/analysis.h"
#include "frameworks/framework.h"
#include "hlo/matmul_type.h"
#include "hlo/peaks.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/dump/stat_key.h"
#include "importers/xplane/scan/catalogue.h"
#include "importers/xplane/scan/cpu_runs.h"
#include "importers/xplane/scan/function_calls.h"
#include "importers/xplane/scan/scan.h"
#include "importers/xplane/scan/threads.h"
#include "importers/xplane/timeline_source.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/spans.h"
#include "proto/profile_partial.pb.h"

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

hlo::DevicePeaks PeaksOf(const Stats& stats) {
  using enum StatKey;
  hlo::DevicePeaks peaks =
      hlo::PeaksOfGpu({.name = stats.Text(kDeviceModel),
                       .vendor = stats.Text(kDeviceVendor),
                       .major = stats.IntegerOr(kCapabilityMajor, 0),
                       .minor = stats.IntegerOr(kCapabilityMinor, 0),
                       .core_count = stats.IntegerOr(kCoreCount, 0),
                       .clock_khz = stats.IntegerOr(kClockRate, 0),
                       .stated_bandwidth = Peak(stats, kMemoryBandwidth, 1).value_or(0)});
  if (const auto flops = Peak(stats, kPeakTeraflops, 1e12); flops && peaks.flops_per_s.empty())
    peaks.flops_per_s = hlo::PeaksOfTpu(stats.Text(kDeviceModel), *flops);
  if (const auto bytes = Peak(stats, kPeakGigabytesPerSecond, 1e9)) peaks.bytes_per_s = bytes;
  return peaks;
}

Device DescribeDevice(const Plane& plane) {
  using enum StatKey;
  const Stats stats = Stats::OfPlane(plane);
  const int64_t memory_bytes = stats.IntegerOr(kMemorySize, 0);
  return {.name = std::string(absl::StripPrefix(plane.name, "/device:")),
          .model = stats.Text(stats.Has(kDeviceModel) ? kDeviceModel : kDeviceVendor),
          .kind = plane.kind == PlaneKind::kTpu ? DeviceKind::kTpu : DeviceKind::kGpu,
          .peaks = PeaksOf(stats),
          .memory_bytes = memory_bytes > 0 ? std::optional(memory_bytes) : std::nullopt};
}

// "TPU:0 SparseCore 1" helps "TPU:0".
void FindHelperCores(std::vector<Device>& devices) {
  for (Device& device : devices) {
    if (!absl::StrContains(device.name, "SparseCore")) continue;
    const auto helped =
        std::ranges::find(devices, device.name.substr(0, device.name.find(' ')), &Device::name);
    if (helped != devices.end()) device.helped_device = static_cast<int>(helped - devices.begin());
  }
}

Framework FrameworkOf(const ScannedEvents& events) {
  Framework framework =
      std::ranges::all_of(events.function_calls, &std::vector<FunctionCall>::empty)
          ? Framework::kUnknown
          : Framework::kTensorFlow;
  for (const Label& label : events.timeline.labels) {
    if (!IsCall(label)) continue;
    if (label.name == "SyncTensorsGraph") return Framework::kTorchXla;
    if (framework != Framework::kJax)
      framework = label.name == "SessionRun" ? Framework::kTensorFlow : Framework::kJax;
  }
  return framework;
}

// The work that XLA:CPU's thread pool did for ops after their own events had ended.
void AddOpTails(ScannedEvents& events) {
  const OpCatalogue& catalogue = events.timeline.catalogue;
  std::vector<Span> tails;
  std::vector<RunPart>& parts = events.run_parts.emplace_back();
  for (const RunPart& tail : std::exchange(events.op_tails, {})) {
    if (EnclosesOps(catalogue.Text(catalogue.ops().type(), catalogue.variants[tail.variant].op)))
      continue;
    tails.push_back({tail, tail.variant});
    if (tail.run_id != 0) AddToRun(tail, parts);
  }
  events.timeline.tracks.push_back({.role = Track::kTails, .ops = SpanList::Take(tails)});
}

// Reads what the profiler says of its own session.
void DescribeSession(const Dump& dump, Timeline& timeline) {
  const Space& space = dump.space();
  pb::HostProfile& host = timeline.host;
  host.set_name(dump.host());
  host.set_capture(CaptureOf(dump));
  host.set_start_unix_ns(StartUnixNs(dump));
  bool has_lost_events = host.is_truncated();
  for (const absl::string_view error : space.errors) host.add_errors(std::string(error));
  for (const absl::string_view warning : space.warnings) {
    host.add_warnings(std::string(warning));
    has_lost_events |= absl::StrContains(warning, "events dropped");
  }
  // TensorFlow may hold a GPU's memory and not use it, while these events show work that went to
  // one.
  bool has_gpu = std::ranges::any_of(
      timeline.allocators, [](const auto& one) { return absl::StartsWith(one.name, "GPU_"); });
  bool has_unseen_work = false;
  for (const Plane& plane : space.planes) {
    const Stats stats = Stats::OfPlane(plane);
    host.set_stop_unix_ns(stats.IntegerOr(StatKey::kProfileStop, host.stop_unix_ns()));
    has_lost_events |= stats.IntegerOr(StatKey::kDroppedTraces, 0) > 0;
    has_gpu |= plane.kind == PlaneKind::kGpu && !space.errors.empty();
    has_unseen_work |=
        plane.kind == PlaneKind::kHost && timeline.devices.empty() &&
        std::ranges::any_of(plane.event_types.entries(), [](const EventType& type) {
          return absl::EndsWith(type.name, ":XLA GPU module") || type.name == "DoEnqueueProgram";
        });
  }
  host.set_has_untraced_gpu(timeline.devices.empty() && (has_gpu || has_unseen_work));
  host.set_is_truncated(has_lost_events || has_unseen_work);
}

}  // namespace

absl::StatusOr<Timeline> ReadTimeline(std::shared_ptr<Dump> dump, const ReadContext& context,
                                      Diagnostics& diagnostics) {
  ScannedEvents events = Scan(*dump, context, diagnostics);
  Timeline& timeline = events.timeline;
  profile::ReturnFreeHeapIfLarge(timeline);
  for (const Plane* plane : events.devices) timeline.devices.push_back(DescribeDevice(*plane));
  FindHelperCores(timeline.devices);
  DescribeSession(*dump, timeline);
  timeline.host.set_framework(static_cast<int32_t>(FrameworkOf(events)));
  AddFunctionCalls(std::move(events.function_calls), timeline);
  if (const absl::Status status = CatalogueOps(std::move(events.keys), *events.programs,
                                               context.pool, timeline, diagnostics);
      !status.ok())
    return absl::DataLossError(dump->Describe(status));
  dump->Release(dump->space().message);  // The catalogue has copied the names.

  AddOpTails(events);
  if (!timeline.has_accelerator()) LinkCpuRuns(std::move(events.run_parts), context.pool, timeline);
  if (events.links_by_group) {
    UngroupStrayKernels(timeline);
    MarkGroupsAsSteps(timeline);
  }
  if (const std::optional<size_t> python = JoinPythonCalls(timeline))
    std::move(events.profiler_costs[*python]).Mark(timeline);
  timeline.source = MakeTimelineSource(std::move(dump));
  return std::move(timeline);
}

}  // namespace tbforge::xplane
