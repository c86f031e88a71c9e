// From what was measured to the Report. Each topic adds its own tables, series and findings.
#pragma once

#include "base/worker_pool.h"
#include "proto/xplane_partial.pb.h"
#include "report/options.h"
#include "report/report.h"
#include "xplane/present/capture.h"

namespace tbforge::xplane {

// All topics.
void Present(const pb::XPlanePartial& measured, const Options& options, WorkerPool& pool,
             Report& report);

void PresentSteps(const Capture& capture, Report& report);
void PresentStepFindings(const Capture& capture, Report& report);
void PresentHosts(const Capture& capture, Report& report);
void PresentScopes(const Capture& capture, Report& report);
void PresentOps(const Capture& capture, WorkerPool& pool, Report& report);
void PresentOpTypes(const Capture& capture, Report& report);
// Reads the figures of PresentSteps.
void PresentThroughput(const Capture& capture, const Options& options, Report& report);
void PresentKernels(const Capture& capture, Report& report);
void PresentDevices(const Capture& capture, Report& report);
void PresentFunctions(const Capture& capture, Report& report);
void PresentCompilations(const Capture& capture, Report& report);
void PresentInputPipeline(const Capture& capture, Report& report);
void PresentMemory(const Capture& capture, Report& report);

}  // namespace tbforge::xplane
