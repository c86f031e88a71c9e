#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "cost_graph/cost_graph.h"

namespace tbforge::tfprof {

// Lets `graph` read tensor values from a checkpoint, named by its prefix or its index file. Data
// files are opened only when a value is asked for. With `marks_nodes`, the nodes that it holds get
// the type _checkpoint_variables. Errors name the file.
absl::Status AttachCheckpoint(std::filesystem::path prefix, bool marks_nodes,
                              cost_graph::CostGraph& graph);

}  // namespace tbforge::tfprof
