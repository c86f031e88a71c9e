#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "importers/xplane/dump/dump.h"
#include "report/trace.h"

namespace tbforge::xplane {

// Writes each plane as a process and each line as a thread, and returns the number of events.
// InvalidArgument if the dump has none of `steps`.
absl::StatusOr<int64_t> ExportDump(const std::shared_ptr<Dump>& dump,
                                   const std::optional<trace::StepRange>& steps, WorkerPool& pool,
                                   trace::Sink& sink, Diagnostics& diagnostics);

}  // namespace tbforge::xplane
