// The event files of the `summary` and `full_tensor_summary` modes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "importers/tensor_tracer/model_names.h"
#include "importers/tensor_tracer/reading.h"

namespace tbforge::tensor_tracer {

// If the tracer wrote one of the first `max_records` events: the hash that its tag shares with the
// name of its report proto.
std::optional<std::string> FindTracerHash(absl::string_view event_file, size_t max_records);

// A file without values gives a trace without executions.
absl::StatusOr<Trace> ReadEvents(const InputFile& file, const Reading& reading);

}  // namespace tbforge::tensor_tracer
