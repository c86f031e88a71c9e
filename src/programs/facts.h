// Measures a compiled program without a trace of it.
#pragma once

#include "hlo/module.h"
#include "proto/program.pb.h"

namespace tbforge::programs {

// Equal programs give equal bytes. What damage leaves uncertain is absent from the result; the
// caller, which knows the file, reports the damage.
pb::ProgramFacts MeasureProgram(const hlo::Module& module);

}  // namespace tbforge::programs
