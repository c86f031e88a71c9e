#pragma once

#include "absl/status/statusor.h"
#include "importers/tensor_tracer/reading.h"
#include "importers/tensor_tracer/text_scanner.h"

namespace tbforge::tensor_tracer {

// Gives scanned records their names, mode and executions. `has_other_cores` says that the files of
// further cores lie beside those that were read, which proves that the tracer did not merge them.
absl::StatusOr<Trace> AssembleText(TextRecords records, bool has_other_cores,
                                   const Reading& reading);

}  // namespace tbforge::tensor_tracer
