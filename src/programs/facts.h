// Measures a compiled program without a trace of it.
#pragma once

#include "hlo/cost.h"
#include "hlo/module.h"
#include "proto/program.pb.h"

namespace tbforge::programs {

// Equal programs give equal bytes. What damage leaves uncertain is absent from the result; the
// caller, which knows the file, reports the damage.
pb::ProgramFacts MeasureProgram(const hlo::Module& module);

// The same without the collectives, from costs that may be known in part.
pb::ProgramFacts MeasureCostAndMemory(const hlo::Module& module, hlo::CostModel& costs);

}  // namespace tbforge::programs
