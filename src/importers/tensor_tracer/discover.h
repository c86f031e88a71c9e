#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "report/format.h"
#include "report/options.h"

namespace tbforge::tensor_tracer {

// One source, of one part, for each event file, each set of per-core text files and each log. The
// part lists the files with records, then the reports that may name them, the most trusted first.
absl::StatusOr<std::vector<Source>> DiscoverTraces(absl::Span<FoundFile> files,
                                                   const Options& options);

}  // namespace tbforge::tensor_tracer
