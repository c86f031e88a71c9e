// Streams a trace into its Events.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "importers/chrome_trace/reader.h"
#include "importers/kineto/events.h"

namespace tbforge::kineto {

// Python calls that are shorter than `shortest_call_ns` are only counted.
absl::Status Collect(const chrome_trace::Input& input, int64_t shortest_call_ns, WorkerPool& pool,
                     Events& events, Diagnostics& diagnostics);

}  // namespace tbforge::kineto
