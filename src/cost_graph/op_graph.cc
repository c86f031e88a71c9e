#include "cost_graph/op_graph.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "report/scope.h"

namespace tbforge::cost_graph {

CostGraph EmptyOpGraph(absl::string_view input) {
  CostGraph graph;
  graph.has_tfprof_units = false;
  for (const Field field : {kPeakBytes, kResidualBytes, kOutputBytes}) {
    graph.gaps.fields[field] = absl::StrCat(input, " does not give the memory that each op holds");
  }
  graph.gaps.fields[kParams] = absl::StrCat(input, " does not list the model's variables");
  graph.gaps.fields[kTensorValue] = absl::StrCat(input, " has no checkpoint");
  graph.gaps.fields[kInstruction] = absl::StrCat(input, " holds no HLO for any op that ran");
  return graph;
}

absl::StatusOr<NodeId> AddOp(const OpLabels& op, absl::string_view outer_scope, CostGraph& graph) {
  const LayerScope scope = ScopeOf(op.framework_name);
  // A TensorFlow op's name repeats its scopes. A slash in any other name is no scope.
  const std::string leaf = op.name == op.framework_name
                               ? std::string(op.name.substr(op.name.rfind('/') + 1))
                               : absl::StrReplaceAll(op.name, {{"/", "|"}});
  const absl::string_view path = scope.path.empty() ? outer_scope : scope.path;
  const bool marks_gradient = scope.is_backward && op.name == op.framework_name;
  ASSIGN_OR_RETURN(const NodeId id,
                   graph.AddDistinct(absl::StrCat(path, path.empty() ? "" : "/", leaf,
                                                  marks_gradient ? "(gradient)" : ""),
                                     op.type.empty() ? op.name : op.type));
  Node& node = graph.node(id);
  node.AddType(scope.is_backward ? "backward" : "forward");
  if (!op.module.empty()) node.AddType(graph.Intern(op.module));
  return id;
}

void MarkMissingCounts(absl::string_view reason, CostGraph& graph) {
  for (const Field count : {kFloatOps, kBytes}) {
    const auto has_count = [count](const Node& node) {
      return std::ranges::any_of(node.steps, [count](auto& step) { return step.cost[count] != 0; });
    };
    if (std::ranges::none_of(graph.nodes(), has_count))
      graph.gaps.fields[count] = std::string(reason);
  }
}

}  // namespace tbforge::cost_graph
