// What the cost graphs of XPlane dumps and HLO profile logs have in common.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "query/cost_graph.h"
#include "query/op_summary.h"

namespace tbforge::query {

// An empty graph in picoseconds, which lacks all that only tfprof's files hold. `input` names its
// source in the reasons: "an XPlane dump".
CostGraph ModernGraph(absl::string_view input);

// Adds a node for an op inside its layer's scope, or inside `outer_scope` if it has none. Its types
// are its own, its module, and "forward" or "backward".
absl::StatusOr<NodeId> AddOp(const OpLabels& op, absl::string_view outer_scope, CostGraph& graph);

// Marks float_ops and bytes as missing, for `reason`, where no node has any.
void MarkMissingCounts(absl::string_view reason, CostGraph& graph);

}  // namespace tbforge::query
