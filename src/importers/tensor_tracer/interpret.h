// Applies the user's flags to a trace, and says in the tracer's words how far it can be trusted.
#pragma once

#include <memory>

#include "base/worker_pool.h"
#include "importers/tensor_tracer/model_names.h"
#include "report/options.h"
#include "report/report.h"

namespace tbforge::tensor_tracer {

// Adds all that a Report says of the trace.
void Interpret(std::shared_ptr<const Trace> trace, const Options& options, WorkerPool& pool,
               Report& report);

}  // namespace tbforge::tensor_tracer
