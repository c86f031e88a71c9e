#pragma once

#include <string>

#include "compare/measurement.h"

namespace tbforge::compare {

// A sentence on whether the program or the machine seems to have changed between two profiles whose
// steps differ in time. It is empty if the profiles do not tell.
std::string LikelyCause(const StepStatistics& base, const StepStatistics& next);

}  // namespace tbforge::compare
