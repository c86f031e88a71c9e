#include "xplane/measure/measure.h"

#include "absl/time/time.h"
#include "base/status.h"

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

}  // namespace

absl::StatusOr<pb::XPlanePartial> Measure(Dump& dump, const ReadContext& context,
                                          Diagnostics& diagnostics) {
  const Analysis analysis = Analyze(dump, context, diagnostics);
  pb::XPlanePartial partial;
  pb::HostProfile& host = *partial.add_hosts();
  host.set_name(dump.host());
  host.set_capture(CaptureOf(dump));
  host.set_start_unix_ns(StartUnixNs(dump));
  host.set_event_count(analysis.timeline.event_count);
  for (const absl::string_view error : dump.space().errors) host.add_errors(std::string(error));
  for (const absl::string_view text : dump.space().warnings) host.add_warnings(std::string(text));

  // Each of these writes to fields of its own.
  std::vector<std::optional<int64_t>> peak_by_step;
  context.pool.Run({
      [&] { MeasureOps(analysis, context.pool, partial); },
      [&] { peak_by_step = MeasureMemory(dump, analysis, host); },
      [&] { MeasureSteps(analysis, context.pool, host); },
      [&] { MeasureKernels(dump, analysis, partial); },
      [&] { MeasureFunctions(analysis.timeline, partial); },
      [&] { MeasureDevices(analysis, host); },
      [&] { MeasureCompilations(analysis, host); },
  });
  for (int i = 0; i < host.steps_size(); ++i) {
    if (peak_by_step[i]) host.mutable_steps(i)->set_peak_bytes(*peak_by_step[i]);
  }
  RETURN_IF_ERROR(dump.CheckIntact());
  return partial;
}

}  // namespace tbforge::xplane
