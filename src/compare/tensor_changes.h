// What became of each tensor between two traces.
#pragma once

#include "report/report.h"

namespace tbforge::compare {

// Adds the table `tensor_changes`, if both sources traced tensors.
void CompareTensors(const Report& base, const Report& next, Report& diff);

}  // namespace tbforge::compare
