#pragma once

#include "base/worker_pool.h"
#include "report/report.h"

namespace tbforge::compare {

// What changed between two sources of one kind. docs/compare.md describes the result.
Report Diff(const Report& base, const Report& next, WorkerPool& pool);

}  // namespace tbforge::compare
