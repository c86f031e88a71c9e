// Finds the steps whose events the profile lacks. A profiler that runs out of room does not always
// say so, and one that is stopped does not wait for the devices.

#pragma once

#include "profile/analysis/steps.h"

namespace tbforge::profile {

// Sets Step::is_complete and Steps::is_truncated.
void MarkIncompleteSteps(const Timeline& timeline, Steps& steps);

}  // namespace tbforge::profile
