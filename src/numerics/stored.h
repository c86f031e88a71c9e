// Traces as proto/tracer_partial.proto stores them.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "numerics/trace.h"

namespace tbforge::numerics {

// Gives the bytes a record at a time, so that they are never all in memory. Those of several
// traces may be concatenated.
void StoreTrace(const Trace& trace, absl::FunctionRef<void(absl::string_view)> sink);

absl::StatusOr<std::vector<Trace>> LoadTraces(absl::string_view bytes);

}  // namespace tbforge::numerics
