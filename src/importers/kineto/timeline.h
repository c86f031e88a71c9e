// From a Kineto trace to the profile model.
#pragma once

#include "absl/status/statusor.h"
#include "importers/chrome_trace/reader.h"
#include "profile/model/timeline.h"

namespace tbforge::kineto {

absl::StatusOr<profile::Timeline> ReadTimeline(const chrome_trace::Input& input, WorkerPool& pool,
                                               Diagnostics& diagnostics);

}  // namespace tbforge::kineto
