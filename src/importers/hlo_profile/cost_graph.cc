#include "importers/hlo_profile/cost_graph.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "cost_graph/op_graph.h"
#include "importers/hlo_profile/accounting.h"
#include "importers/hlo_profile/findings.h"
#include "importers/hlo_profile/log_reader.h"

namespace tbforge::hlo_profile {
namespace {

using cost_graph::ClampedCount;
using cost_graph::CostGraph;
using cost_graph::kNoNode;
using cost_graph::NodeId;

// "64x10" for "f32[64,10]{1,0}". A tuple has no one shape.
std::string Dimensions(absl::string_view shape) {
  if (absl::StartsWith(shape, "(") || !absl::StrContains(shape, '[')) return "";
  shape.remove_prefix(shape.find('[') + 1);
  const absl::string_view sizes = shape.substr(0, shape.find(']'));
  if (sizes.find_first_not_of("0123456789,<=") != sizes.npos) return "";
  return sizes.empty() ? "1" : absl::StrReplaceAll(sizes, {{",", "x"}, {"<=", ""}});
}

// TensorFlow appends a function's compile settings to its name.
std::string ShortName(absl::string_view module) {
  module = module.substr(0, std::min(module.find("__XlaMustCompile"), module.find('[')));
  return absl::StrReplaceAll(module, {{"/", "|"}});
}

class GraphBuilder {
 public:
  absl::StatusOr<CostGraph> Build(const pb::HloLog& log) && {
    ForEachExecution(log, [this](const ExecutionAccount& execution) {
      for (const ComputationAccount& computation : execution.computations) {
        if (computation.is_outermost) ++executions_[computation.module];
      }
    });
    absl::Status status;
    ForEachExecution(log, [&](const ExecutionAccount& execution) {
      if (status.ok()) status = AddExecution(execution);
    });
    RETURN_IF_ERROR(status);
    Connect();
    DescribeGaps();
    graph_.mean_note = graph_.code_mean_note = "Means over the executions of each module.";
    return std::move(graph_);
  }

 private:
  using ComputationKey =
      std::pair<absl::string_view, absl::string_view>;  // A module and a computation.

  struct Origin {
    ComputationKey place;
    const pb::HloLog::Instruction* instruction = nullptr;
  };

  absl::Status AddExecution(const ExecutionAccount& execution) {
    graph_.steps.insert(execution.number);
    for (const ComputationAccount& computation : execution.computations) {
      for (const RowAccount& row : computation.rows) {
        ASSIGN_OR_RETURN(
            const NodeId id,
            NodeOf({{computation.module, computation.computation->name()}, row.instruction}));
        cost_graph::Cost& cost = graph_.node(id).InStep(execution.number);
        cost.Add(cost_graph::kOccurrence, ClampedCount(row.figures.calls));
        cost.Add(cost_graph::kMicros, ClampedCount(row.figures.self_ticks * 1e6));
        cost.Add(cost_graph::kFloatOps, ClampedCount(row.figures.flops.value_or(0)));
        cost.Add(cost_graph::kBytes, ClampedCount(row.figures.bytes.value_or(0)));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<NodeId> NodeOf(const Origin& origin) {
    const pb::HloLog::Instruction& instruction = *origin.instruction;
    const absl::string_view module = origin.place.first;
    const auto [known, is_new] = nodes_[origin.place].try_emplace(instruction.name());
    if (!is_new) return known->second;
    // Names are unique within a module only, so several modules each get a scope.
    const bool needs_module = executions_.size() > 1 && !module.empty();
    const std::string framework_name =
        needs_module ? ShortName(module) + "/" + instruction.op_name() : instruction.op_name();
    ASSIGN_OR_RETURN(known->second, cost_graph::AddOp({.module = module,
                                                       .name = instruction.name(),
                                                       .type = instruction.opcode(),
                                                       .framework_name = framework_name},
                                                      "", graph_));
    origins_.push_back(origin);
    cost_graph::Node& node = graph_.node(known->second);
    node.mean_over = std::max<int64_t>(executions_.contains(module) ? executions_[module] : 1, 1);
    node.output_shapes = {graph_.Intern(Dimensions(instruction.shape()))};
    if (!instruction.op_type().empty()) node.AddType(graph_.Intern(instruction.op_type()));
    if (!instruction.source_file().empty()) {
      node.stack =
          graph_.Push({.file = instruction.source_file(), .line = instruction.source_line()});
    }
    return known->second;
  }

  // A caller depends on the results of its callees, which puts a loop's body below it.
  void Connect() {
    std::vector<bool> is_consumed(graph_.size());
    for (NodeId id = 0; id < graph_.size(); ++id) {
      const auto& siblings = nodes_[origins_[id].place];
      for (const auto& operand : origins_[id].instruction->operands()) {
        const auto found = siblings.find(operand.name());  // Parameters and constants have no row.
        const NodeId input = found == siblings.end() ? kNoNode : found->second;
        if (input != kNoNode) is_consumed[input] = true;
        graph_.node(id).inputs.push_back({input, 0, graph_.Intern(Dimensions(operand.shape()))});
      }
    }
    for (NodeId id = 0; id < graph_.size(); ++id) {
      for (const std::string& name : origins_[id].instruction->callees()) {
        const auto callee = nodes_.find({origins_[id].place.first, name});
        if (callee == nodes_.end()) continue;
        for (const auto& [unused, result] : callee->second) {
          if (!is_consumed[result]) graph_.node(id).dependencies.push_back(result);
        }
        nodes_.erase(callee);
      }
    }
  }

  void DescribeGaps() {
    cost_graph::Gaps& gaps = graph_.gaps;
    for (const cost_graph::Field field :
         {cost_graph::kAcceleratorMicros, cost_graph::kCpuMicros, cost_graph::kDevice}) {
      gaps.fields[field] = "an HLO profile log does not say which device ran it";
    }
    gaps.graph_timeline = "an HLO profile log has no start times";
    if (std::ranges::all_of(graph_.nodes(),
                            [](auto& n) { return n.stack == cost_graph::kNoStack; })) {
      gaps.code_view = "no instruction in the log has a source_file in its metadata";
    }
    cost_graph::MarkMissingCounts("the log leaves that cell blank in every row", graph_);
  }

  CostGraph graph_ = cost_graph::EmptyOpGraph("an HLO profile log");
  absl::flat_hash_map<absl::string_view, int64_t> executions_;  // By module.
  std::map<ComputationKey, std::map<absl::string_view, NodeId>> nodes_;
  std::vector<Origin> origins_;  // By node.
};

}  // namespace

absl::StatusOr<CostGraph> ToCostGraph(const pb::HloLog& log) { return GraphBuilder().Build(log); }

absl::StatusOr<CostGraph> LoadCostGraph(const std::filesystem::path& path) {
  Diagnostics diagnostics;
  ASSIGN_OR_RETURN(const pb::HloLog log, ReadLog(path, diagnostics));
  absl::StatusOr<CostGraph> graph = ToCostGraph(log);
  if (!graph.ok()) {
    return absl::DataLossError(absl::StrCat(path.string(), ": ", graph.status().message()));
  }
  graph->find_problems = [findings = FindProblems(log, diagnostics)] { return findings; };
  graph->diagnostics = std::move(diagnostics);
  return graph;
}

}  // namespace tbforge::hlo_profile
