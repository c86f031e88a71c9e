// Writes a Kineto trace, or some of its steps, for `tbforge trace`.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "importers/chrome_trace/reader.h"
#include "report/trace.h"

namespace tbforge::kineto {

// Returns the number of events.
absl::StatusOr<int64_t> ExportTrace(const chrome_trace::Input& input,
                                    const std::optional<trace::StepRange>& steps, WorkerPool& pool,
                                    trace::Sink& sink, Diagnostics& diagnostics);

}  // namespace tbforge::kineto
