// Tells masks from faults in a trace that has no verdict.
#pragma once

#include "numerics/trace.h"

namespace tbforge::numerics {

// A mask has minus infinity beside finite elements. If the first two executions have nothing worse,
// and have it in the same tensors, those are marked as harmless for as long as they stay so.
void MarkMasks(Trace& trace);

}  // namespace tbforge::numerics
