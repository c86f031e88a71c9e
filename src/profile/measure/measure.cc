#include "profile/measure/measure.h"

#include <algorithm>
#include <string>
#include <utility>

namespace tbforge::profile {

pb::ProfilePartial Measure(const HostAnalysis& analysis, WorkerPool& pool) {
  const Timeline& timeline = analysis.timeline;
  pb::ProfilePartial partial;
  pb::ProfilePartial kernels;
  pb::ProfilePartial functions;
  pb::HostProfile host;
  pb::HostProfile devices;
  pb::HostProfile compilations;
  pb::HostProfile stages;
  MeasuredMemory memory;
  pool.Run({
      [&] { partial = MeasureOps(analysis, pool); },
      [&] { memory = MeasureMemory(analysis); },
      [&] { host = MeasureSteps(analysis, pool); },
      [&] { kernels = MeasureKernels(analysis); },
      [&] { functions = MeasureFunctions(timeline); },
      [&] { stages = MeasureInputStages(timeline); },
      [&] { devices = MeasureDevices(analysis); },
      [&] { compilations = MeasureCompilations(analysis); },
  });

  host.set_name(timeline.host);
  host.set_capture(timeline.capture);
  host.set_start_unix_ns(timeline.start_unix_ns);
  host.set_stop_unix_ns(timeline.stop_unix_ns);
  host.set_folder(timeline.folder);
  host.set_framework(static_cast<int32_t>(timeline.framework));
  host.set_has_untraced_gpu(timeline.has_untraced_gpu);
  host.set_has_graph_kernels(timeline.has_graph_kernels);
  for (const RanProgram& program : timeline.programs)
    host.set_job_device_count(std::max(host.job_device_count(), program.facts->device_count));
  host.set_event_count(timeline.event_count);
  for (const absl::string_view error : timeline.errors) host.add_errors(std::string(error));
  for (const absl::string_view warning : timeline.warnings) host.add_warnings(std::string(warning));
  for (const pb::HostProfile* part : {&devices, &compilations, &stages, &memory.host})
    host.MergeFrom(*part);
  for (int i = 0; i < host.steps_size(); ++i) {
    if (memory.peak_by_step[i]) host.mutable_steps(i)->set_peak_bytes(*memory.peak_by_step[i]);
  }
  *partial.add_hosts() = std::move(host);
  partial.mutable_programs()->Swap(MeasurePrograms(analysis).mutable_programs());
  partial.mutable_kernels()->Swap(kernels.mutable_kernels());
  partial.mutable_functions()->Swap(functions.mutable_functions());
  return partial;
}

}  // namespace tbforge::profile
