#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "export/trace.h"
#include "xplane/dump/dump.h"

namespace tbforge::xplane {

// Step numbers as in the `steps` table, both ends included.
struct StepRange {
  int64_t first = INT64_MIN;
  int64_t last = INT64_MAX;
};

// Writes each plane as a process and each line as a thread, and returns the number of events. It
// does not publish the file. InvalidArgument if the dump has none of `steps`.
absl::StatusOr<int64_t> ExportTrace(Dump& dump, const std::optional<StepRange>& steps,
                                    WorkerPool& pool, trace::Writer& writer,
                                    Diagnostics& diagnostics);

}  // namespace tbforge::xplane
