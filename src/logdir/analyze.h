// discover -> read -> merge -> finalize.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "logdir/discover.h"
#include "logdir/measured.h"
#include "report/format.h"

namespace tbforge {

// Reads the parts in parallel and merges each as it arrives, so memory does not grow with them.
Measured ReadSource(const FoundSource& found, const ReadContext& context);

struct SourceReports {
  // One per source. That of a source which could not be read holds only failures.
  std::vector<Report> reports;
  Diagnostics problems;                  // Failures that belong to no source.
  std::vector<std::string> empty_paths;  // PATHs under which nothing was recognised.

  bool has_failure() const;
};

// The Reports of all sources under `paths`. A stored report stands in for a source whose inputs
// are gone. Fails only with InvalidArgument, for wrong options.
absl::StatusOr<SourceReports> Analyze(absl::Span<const std::string> paths,
                                      const ReadContext& context);

}  // namespace tbforge
