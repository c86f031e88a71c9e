// Turns the analysis of one host into its Partial, which holds only what was measured.

#pragma once

#include "analysis/analysis.h"
#include "base/worker_pool.h"
#include "proto/profile_partial.pb.h"
#include "report/format.h"

namespace tbforge::profile {

// It uses up the spans and the catalogue, so that each stage can take the memory of the one before.
pb::ProfilePartial Measure(HostAnalysis& analysis, WorkerPool& pool,
                           WithTimeline with_timeline = WithTimeline::kYes);

}  // namespace tbforge::profile
