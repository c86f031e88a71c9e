// Finds the steps whose events the profile lacks. A profiler that runs out of room does not always
// say so, and one that is stopped does not wait for the devices.

#pragma once

#include "absl/types/span.h"
#include "analysis/attribution.h"
#include "analysis/steps.h"
#include "model/timeline.h"

namespace tbforge::profile {

// Sets the role of those steps, and Steps::is_truncated. `work` is by step.
void MarkIncompleteSteps(const Timeline& timeline, absl::Span<const WorkDone> work, Steps& steps);

}  // namespace tbforge::profile
