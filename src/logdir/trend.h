// What concerns all the sources of one training run.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "logdir/output.h"

namespace tbforge {

// Brings each RUN/tbforge that holds one of `outcomes` up to date, and returns what it did.
//
// It removes the output of a source whose inputs now all belong to one of `outcomes`, as after
// --one-capture. Then it rebuilds the trend, if two or more stored reports have a place in one.
std::vector<FolderOutcome> FinishRuns(absl::Span<const FolderOutcome> outcomes, WorkerPool& pool);

}  // namespace tbforge
