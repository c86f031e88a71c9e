// Each function fills in one part of the Partial of a single dump.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "proto/xplane_partial.pb.h"
#include "report/format.h"
#include "xplane/analysis/analysis.h"
#include "xplane/dump/dump.h"

namespace tbforge::xplane {

// All of them.
absl::StatusOr<pb::XPlanePartial> Measure(Dump& dump, const ReadContext& context,
                                          Diagnostics& diagnostics);

void MeasureOps(const Analysis& analysis, WorkerPool& pool, pb::XPlanePartial& partial);
void MeasureKernels(const Dump& dump, const Analysis& analysis, pb::XPlanePartial& partial);
void MeasureFunctions(const Timeline& timeline, pb::XPlanePartial& partial);
void MeasureSteps(const Analysis& analysis, WorkerPool& pool, pb::HostProfile& host);
void MeasureDevices(const Analysis& analysis, pb::HostProfile& host);
void MeasureCompilations(const Analysis& analysis, pb::HostProfile& host);

// Returns the peak of the fullest allocator in each step.
std::vector<std::optional<int64_t>> MeasureMemory(const Dump& dump, const Analysis& analysis,
                                                  pb::HostProfile& host);

}  // namespace tbforge::xplane
