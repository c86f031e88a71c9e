// What a change did to the compiled programs: their FLOPs, bytes and memory.
#pragma once

#include "report/report.h"

namespace tbforge::compare {

// Adds the table `program_changes`, and the findings `more_work` and `less_work`.
void ComparePrograms(const Report& base, const Report& next, Report& diff);

}  // namespace tbforge::compare
