// Gives the nodes of XLA ops their inputs, shapes and call stacks, from the HLO that a dump holds.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "query/cost_graph.h"

namespace tbforge::xplane {

// By the name of their instruction.
using ProgramNodes = absl::flat_hash_map<absl::string_view, query::NodeId>;

// Nodes that already have a shape, from another host's dump, are left as they are.
void DescribeFromProgram(absl::string_view hlo_proto, const ProgramNodes& nodes,
                         query::CostGraph& graph);

}  // namespace tbforge::xplane
