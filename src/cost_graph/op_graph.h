// What the cost graphs of XPlane dumps and HLO profile logs have in common.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "cost_graph/cost_graph.h"
#include "report/op_tables.h"

namespace tbforge::cost_graph {

// An empty graph in picoseconds, which lacks all that only tfprof's files hold. `input` names its
// source in the reasons: "an XPlane dump".
CostGraph EmptyOpGraph(absl::string_view input);

// Adds a node for an op inside its layer's scope, or inside `outer_scope` if it has none. Its types
// are its own, its module, and "forward" or "backward".
absl::StatusOr<NodeId> AddOp(const OpLabels& op, absl::string_view outer_scope, CostGraph& graph);

// Marks float_ops and bytes as missing, for `reason`, where no node has any.
void MarkMissingCounts(absl::string_view reason, CostGraph& graph);

}  // namespace tbforge::cost_graph
