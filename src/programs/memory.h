// How much of a device's main memory a program needs, and for what.
#pragma once

#include <optional>

#include "hlo/module.h"
#include "proto/program.pb.h"

namespace tbforge::programs {

// There is no result without a buffer assignment, or with one whose sizes are impossible.
std::optional<pb::ProgramFacts::Memory> MeasureMemory(const hlo::Module& module);

}  // namespace tbforge::programs
