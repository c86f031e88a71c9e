// The calls that the Python tracer saw, as nodes of the code view.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "query/cost_graph.h"
#include "xplane/analysis/steps.h"
#include "xplane/dump/dump.h"

namespace tbforge::xplane {

// There is one for each distinct call stack, over all threads and hosts.
using CallNodes = absl::flat_hash_map<query::StackId, query::NodeId>;

// Adds the self time of each call to the step that was open then.
absl::Status AddPythonCalls(const Dump& dump, const Steps& steps, CallNodes& nodes,
                            query::CostGraph& graph);

}  // namespace tbforge::xplane
