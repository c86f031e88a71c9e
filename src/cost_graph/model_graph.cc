#include "cost_graph/model_graph.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "proto/graph.pb.h"

namespace tbforge::cost_graph {
namespace {

void AddOutputShapes(const Node& node, tf::NodeDef& def) {
  if (node.output_shapes.empty()) return;
  tf::Attribute& attribute = *def.add_attr();
  attribute.set_key("_output_shapes");
  for (const absl::string_view text : node.output_shapes) {
    tf::TensorShapeProto& shape = *attribute.mutable_value()->mutable_list()->add_shape();
    shape.set_unknown_rank(text.empty());
    for (const int64_t size : ShapeSizes(text)) shape.add_dim()->set_size(size);
  }
}

std::string GraphDefOf(const CostGraph& graph, const std::vector<NodeId>& order) {
  tf::GraphDef all;
  for (const NodeId id : order) {
    const Node& node = graph.node(id);
    tf::NodeDef& def = *all.add_node();
    def.set_name(RepairUtf8(node.name));
    def.set_op(RepairUtf8(node.op));
    for (const Input& input : node.inputs) {
      if (input.node == kNoNode) continue;
      def.add_input(RepairUtf8(graph.node(input.node).name) +
                    (input.output > 0 ? absl::StrCat(":", input.output) : ""));
    }
    for (const NodeId other : node.dependencies)
      def.add_input("^" + RepairUtf8(graph.node(other).name));
    AddOutputShapes(node, def);
  }
  return all.SerializeAsString();
}

// A viewer takes a node's time from its first start to its last end, so each node gets one record
// with its total. It shows no starts, and so they are simply laid end to end.
std::string RunMetadataOf(const CostGraph& graph, const std::vector<NodeId>& order, int64_t step) {
  tf::RunMetadata run;
  std::map<absl::string_view, tf::RunMetadata::DeviceStats*> devices;
  int64_t clock = 1;
  for (const NodeId id : order) {
    const Node& node = graph.node(id);
    const Cost* cost = node.FindStep(step);
    if (cost == nullptr) continue;
    auto*& device = devices[node.device];
    if (device == nullptr) {
      device = run.mutable_step_stats()->add_dev_stats();
      device->set_device(node.device.empty() ? "/device:XLA:0" : RepairUtf8(node.device));
    }
    const int64_t micros = ClampedCount(static_cast<double>((*cost)[kMicros]) /
                                        static_cast<double>(graph.ticks_per_micro()));
    tf::RunMetadata::NodeStats& stats = *device->add_node_stats();
    stats.set_node_name(RepairUtf8(node.name));
    stats.set_all_start_micros(clock);
    stats.set_op_end_rel_micros(micros);
    stats.set_all_end_rel_micros(micros);
    clock = ClampedSum(clock, micros);
    if (!graph.has_tfprof_units || (*cost)[kBytes] == 0) continue;
    tf::RunMetadata::AllocatorUse& memory = *stats.add_memory();
    memory.set_total_bytes((*cost)[kBytes]);
    memory.set_peak_bytes((*cost)[kPeakBytes]);
    memory.set_live_bytes((*cost)[kResidualBytes]);
  }
  return run.SerializeAsString();
}

}  // namespace

std::map<std::string, int64_t> ShownSteps(const CostGraph& graph, absl::string_view noun) {
  constexpr size_t kLastSteps = 9;
  std::map<std::string, int64_t> shown;
  size_t left = graph.steps.size();
  for (const int64_t step : graph.steps) {
    if (left-- <= kLastSteps || shown.empty()) shown[absl::StrCat(noun, "_", step)] = step;
  }
  return shown;
}

ModelGraph ToModelGraph(const CostGraph& graph, absl::string_view step_noun) {
  const std::vector<NodeId> order = graph.NodesByName();
  ModelGraph model = {.graph_def = GraphDefOf(graph, order)};
  for (const auto& [label, step] : ShownSteps(graph, step_noun)) {
    model.run_metadata_by_label[label] = RunMetadataOf(graph, order, step);
  }
  return model;
}

}  // namespace tbforge::cost_graph
