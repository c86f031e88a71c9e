// Reads a dump a step at a time, and judges the first that goes bad.
#pragma once

#include "absl/status/statusor.h"
#include "importers/debugger_v2/dump.h"
#include "numerics/trace.h"

namespace tbforge::debugger_v2 {

absl::StatusOr<numerics::Trace> ReadDump(const Dump& dump, Diagnostics& diagnostics);

}  // namespace tbforge::debugger_v2
