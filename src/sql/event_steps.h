#pragma once

#include <vector>

#include "analysis/analysis.h"
#include "base/worker_pool.h"
#include "sql/host_events.h"

namespace tbforge::sql {

// For each track, a list of each Content in order, with `stretches` and `bears_cost` filled in.
// Ops and launches belong to the step on whose behalf they ran. Any other span belongs to the step
// in which it starts, and a pause counts for the step after it.
std::vector<EventList> FindStepsOfEvents(const profile::HostAnalysis& analysis, WorkerPool& pool);

}  // namespace tbforge::sql
