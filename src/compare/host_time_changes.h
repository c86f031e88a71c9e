// What a change did to the time of the user's annotations and Python functions.
#pragma once

#include "compare/measurement.h"

namespace tbforge::compare {

// Adds the table `host_time_changes`, and the findings `longer_stall` and `shorter_stall`.
void CompareHostTime(const StepStatistics& base, const StepStatistics& next, Report& diff);

}  // namespace tbforge::compare
