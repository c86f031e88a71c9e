#pragma once

#include <memory>

#include "numerics/partial.h"

namespace tbforge::jax_trace {

void Interpret(std::shared_ptr<const numerics::Trace> trace, const Options& options,
               WorkerPool& pool, Report& report);

}  // namespace tbforge::jax_trace
