#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "base/message_reader.h"
#include "importers/tfprof/node_parts.h"
#include "importers/tfprof/readers.h"

namespace tbforge::tfprof {
namespace {

using cost_graph::Cost;
using cost_graph::kNoNode;
using cost_graph::NodeId;

class ProfileReader {
 public:
  ProfileReader(absl::string_view bytes, cost_graph::CostGraph& graph)
      : reader_(bytes), graph_(graph), stacks_(reader_, 4, graph), earlier_steps_(graph.steps) {}

  absl::Status Read() {
    for (const WireField& entry : reader_.Fields(reader_.file())) {
      if (entry.tag == BytesTag(1)) ReadNode(reader_.Integer(entry.bytes(), 1), Value(entry));
    }
    for (const int64_t step : reader_.Integers(reader_.file(), 3)) graph_.steps.insert(step);
    for (const PendingInput& pending : inputs_) {
      const auto producer = ids_.find(pending.stored_id);
      graph_.node(pending.consumer)
          .inputs.push_back({producer == ids_.end() ? kNoNode : producer->second, pending.output});
    }
    return reader_.status();
  }

 private:
  struct PendingInput {
    NodeId consumer = kNoNode;
    int64_t stored_id = 0;
    int32_t output = 0;
  };

  // Of a map entry.
  int64_t Key(const WireField& entry) { return reader_.Integer(entry.bytes(), 1); }
  absl::string_view Value(const WireField& entry) { return reader_.Bytes(entry.bytes(), 2); }

  void ReadNode(int64_t stored_id, absl::string_view message) {
    const absl::string_view name = reader_.Bytes(message, 1);
    if (!reader_.ok()) return;
    NodeId id = graph_.Find(name);
    if (id == kNoNode) {
      const absl::StatusOr<NodeId> added = graph_.Add(name, reader_.Bytes(message, 9));
      if (!added.ok()) return reader_.Fail(message.data(), added.status().message());
      id = *added;
      ReadWiring(message, id);
    }
    ids_[stored_id] = id;
    cost_graph::Node& node = graph_.node(id);
    if (node.device.empty()) node.device = graph_.Intern(reader_.Bytes(message, 6));
    std::map<int64_t, absl::string_view> steps;  // The file has them in hash order.
    for (const WireField& field : reader_.Fields(message)) {
      if (field.tag == BytesTag(5)) node.AddType(graph_.Intern(field.bytes()));
      if (field.tag == VarintTag(8)) node.float_ops_per_run = field.int64();
      if (field.tag == BytesTag(10)) node.stack = stacks_.Read(field.bytes());
      if (field.tag == BytesTag(11) && reader_.Bytes(field.bytes(), 1) == "data_format") {
        node.data_format = graph_.Intern(reader_.Bytes(Value(field), 2));
      }
      if (field.tag == BytesTag(12)) steps[Key(field)] = Value(field);
    }
    for (const auto& [step, execution] : steps) {
      if (!earlier_steps_.contains(step)) ReadStep(step, execution, id);
    }
  }

  // Inputs and shapes.
  void ReadWiring(absl::string_view message, NodeId id) {
    std::map<int64_t, int64_t> producers;  // By input slot.
    std::map<int64_t, int64_t> outputs;    // By producer.
    std::map<int64_t, absl::string_view> shapes;
    for (const WireField& field : reader_.Fields(message)) {
      if (field.tag == BytesTag(2)) producers[Key(field)] = reader_.Integer(field.bytes(), 2);
      if (field.tag == BytesTag(14)) outputs[Key(field)] = reader_.Integer(field.bytes(), 2);
      if (field.tag == BytesTag(15)) {
        shapes[Key(field)] =
            InternShape(reader_.Integers(Value(field), 1), field.data, reader_, graph_);
      }
    }
    for (const auto& [slot, producer] : producers) {
      inputs_.push_back({id, producer, static_cast<int32_t>(outputs[producer])});
    }
    cost_graph::Node& node = graph_.node(id);
    for (int64_t slot = 0; shapes.contains(slot); ++slot)
      node.output_shapes.push_back(shapes[slot]);
    const std::vector<int64_t> sizes = reader_.Integers(message, 4);
    node.shape = InternShape(sizes, message.data(), reader_, graph_);
    CountParams(sizes, node);
  }

  void ReadStep(int64_t step, absl::string_view message, NodeId id) {
    graph_.steps.insert(step);
    cost_graph::Schedule& schedule = graph_.schedules[step];
    Cost& cost = graph_.node(id).InStep(step);
    for (const WireField& field : reader_.Fields(message)) {
      switch (field.tag) {
        case VarintTag(1):
          cost.Add(cost_graph::kOccurrence, field.int64());
          break;
        case BytesTag(4):
        case BytesTag(5):
          ReadRuns(field, id, cost, schedule);
          break;
        case BytesTag(7):
          ReadMemory(field.bytes(), id, cost, schedule);
          break;
        case BytesTag(11):
          schedule.allocations.push_back(
              {id, reader_.Integer(field.bytes(), 1), reader_.Integer(field.bytes(), 2)});
          break;
        default:
          break;
      }
    }
  }

  void ReadRuns(const WireField& entry, NodeId id, Cost& cost, cost_graph::Schedule& schedule) {
    const bool is_kernel = entry.tag == BytesTag(4);
    const absl::string_view lane = graph_.Intern(reader_.Bytes(entry.bytes(), 1));
    for (const WireField& run : reader_.Fields(Value(entry))) {
      if (run.tag != BytesTag(1)) continue;
      const std::vector<int64_t> times = reader_.Integers(run.bytes(), 1);
      if (times.size() != 2) return reader_.Fail(run.data, "a run is not a start and a duration");
      schedule.runs.push_back({id, is_kernel, lane, times[0], times[1]});
      cost.AddTime(is_kernel ? cost_graph::kAcceleratorMicros : cost_graph::kCpuMicros, times[1]);
    }
  }

  void ReadMemory(absl::string_view message, NodeId id, Cost& cost,
                  cost_graph::Schedule& schedule) {
    cost.Add(cost_graph::kBytes, reader_.Integer(message, 6));
    cost.Add(cost_graph::kPeakBytes, reader_.Integer(message, 7));
    cost.Add(cost_graph::kResidualBytes, reader_.Integer(message, 8));
    cost.Add(cost_graph::kOutputBytes, reader_.Integer(message, 9));
    if (absl::StrContains(graph_.node(id).device, "gpu")) {
      schedule.bytes_in_use.push_back(
          {id, reader_.Integer(message, 1), reader_.Integer(message, 10)});
    }
  }

  MessageReader reader_;
  cost_graph::CostGraph& graph_;
  StackReader stacks_;
  const std::set<int64_t> earlier_steps_;
  absl::flat_hash_map<int64_t, NodeId> ids_;  // By the id that the file uses.
  std::vector<PendingInput> inputs_;
};

}  // namespace

absl::Status ReadProfile(absl::string_view profile, cost_graph::CostGraph& graph) {
  return ProfileReader(profile, graph).Read();
}

}  // namespace tbforge::tfprof
