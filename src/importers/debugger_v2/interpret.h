#pragma once

#include <memory>

#include "numerics/partial.h"

namespace tbforge::debugger_v2 {

void Interpret(std::shared_ptr<const numerics::Trace> trace, const Options& options,
               WorkerPool& pool, Report& report);

}  // namespace tbforge::debugger_v2
