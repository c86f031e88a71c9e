// Tells real values from the tracer's start values and from empty tensors.
#pragma once

#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "importers/tensor_tracer/model_names.h"
#include "numerics/trace.h"

namespace tbforge::tensor_tracer {

// Sets the state of every value that is there, from its signatures and from the graph.
void ClassifyValues(Trace& trace, WorkerPool& pool, Diagnostics& diagnostics);

}  // namespace tbforge::tensor_tracer
