// Gives the nodes of XLA ops their inputs, shapes and call stacks, from the HLO that a dump holds.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "cost_graph/cost_graph.h"
#include "hlo/module.h"

namespace tbforge::profile {

// By the name of their instruction.
using ProgramNodes = absl::flat_hash_map<absl::string_view, cost_graph::NodeId>;

// Nodes that already have a shape, from another program or host, are left as they are.
void DescribeFromProgram(const hlo::Module& module, const ProgramNodes& nodes,
                         cost_graph::CostGraph& graph);

}  // namespace tbforge::profile
