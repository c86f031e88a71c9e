#pragma once

#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "report/report.h"
#include "tensorboard/event_writer.h"

namespace tbforge::tensorboard {

// All that TensorBoard shows of a Report. What had to be cut is told in `cuts` and in the overview.
// The result views `report`.
Run MakeRun(const Report& report, int max_tags, WorkerPool& pool, Diagnostics& cuts);

}  // namespace tbforge::tensorboard
