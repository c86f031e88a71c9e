// Reads what `tbforge.jax` records; proto/jax_trace.proto has the format.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "numerics/trace.h"

namespace tbforge::jax_trace {

// The Trace's mode says how many steps were tested. `file` is for messages.
absl::StatusOr<numerics::Trace> ReadTrace(absl::string_view file, absl::string_view text,
                                          Diagnostics& diagnostics);

}  // namespace tbforge::jax_trace
