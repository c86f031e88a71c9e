#include "xplane/cost_graph/program.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/limits.h"
#include "base/message_reader.h"

namespace tbforge::xplane {
namespace {

// HloProto {1 module}
// module {3 computations, 17 stack index}
// computation {2 instructions, 5 id, 6 root id}
// instruction {1 name, 2 opcode, 3 shape, 7 metadata, 35 id, 36 operand ids, 38 called computation
// ids} shape {2 element type, 3 sizes} metadata {2 op name, 3 source file, 4 source line, 15 stack
// frame} stack index {1 files, 2 functions, 3 locations {1 file, 2 function, 3 line},
//              4 frames {1 location, 2 calling frame}}, whose entries are numbered from 1.
class ProgramDescriber {
 public:
  ProgramDescriber(absl::string_view hlo_proto, const ProgramNodes& nodes, query::CostGraph& graph)
      : reader_(hlo_proto), nodes_(nodes), graph_(graph) {}

  void Describe() {
    const absl::string_view module = reader_.Bytes(reader_.file(), 1);
    ReadStacks(reader_.Bytes(module, 17));
    for (const WireField& field : reader_.Fields(module)) {
      if (field.tag == BytesTag(3)) ReadComputation(field.bytes());
    }
    // From the results up, so that what several ops depend on goes to the last of them.
    for (size_t at = entries_.size(); at-- > 0;) {
      const Entry& entry = entries_[at];
      if (entry.node != query::kNoNode && graph_.node(entry.node).output_shapes.empty()) {
        DescribeNode(entry, graph_.node(entry.node));
      }
    }
  }

 private:
  struct Entry {
    absl::string_view message;
    int64_t computation = 0;
    query::NodeId node = query::kNoNode;
    bool is_passed = false;
  };

  // Newer releases keep the computation in the upper half of an id, though not in every field.
  static std::pair<int64_t, uint32_t> KeyOf(int64_t computation, int64_t id) {
    return {computation, static_cast<uint32_t>(id)};
  }

  void ReadStacks(absl::string_view index) {
    std::vector<absl::string_view> lists[5];
    for (const WireField& field : reader_.Fields(index)) {
      const uint32_t number = field.tag >> 3;
      if (number <= 4 && field.tag == BytesTag(number)) lists[number].push_back(field.bytes());
    }
    const auto item = [&lists](int list, int64_t number) {
      return number >= 1 && number <= std::ssize(lists[list]) ? lists[list][number - 1]
                                                              : absl::string_view();
    };
    for (const absl::string_view frame : lists[4]) {
      const absl::string_view location = item(3, reader_.Integer(frame, 1));
      stacks_.push_back(graph_.Push({.caller = StackAt(reader_.Integer(frame, 2)),
                                     .file = item(1, reader_.Integer(location, 1)),
                                     .function = item(2, reader_.Integer(location, 2)),
                                     .line = reader_.Integer(location, 3)}));
    }
  }

  query::StackId StackAt(int64_t frame) const {
    return frame >= 1 && frame <= std::ssize(stacks_) ? stacks_[frame - 1] : query::kNoStack;
  }

  query::StackId StackOf(absl::string_view instruction) {
    const absl::string_view metadata = reader_.Bytes(instruction, 7);
    const query::StackId stack = StackAt(reader_.Integer(metadata, 15));
    const absl::string_view file = reader_.Bytes(metadata, 3);
    if (stack != query::kNoStack || file.empty()) return stack;
    return graph_.Push({.file = file, .line = reader_.Integer(metadata, 4)});
  }

  void ReadComputation(absl::string_view message) {
    const int64_t id = reader_.Integer(message, 5);
    for (const WireField& field : reader_.Fields(message)) {
      if (field.tag != BytesTag(2)) continue;
      const auto node = nodes_.find(reader_.Bytes(field.bytes(), 1));
      by_id_[KeyOf(id, reader_.Integer(field.bytes(), 35))] = entries_.size();
      entries_.push_back({field.bytes(), id, node == nodes_.end() ? query::kNoNode : node->second});
      if (const query::StackId stack = StackOf(field.bytes()); stack != query::kNoStack) {
        last_stacks_[id] = stack;
      }
    }
    roots_[id] = reader_.Integer(message, 6);
  }

  Entry* Find(int64_t computation, int64_t id) {
    const auto found = by_id_.find(KeyOf(computation, id));
    return found == by_id_.end() ? nullptr : &entries_[found->second];
  }

  absl::string_view ShapeOf(const Entry& entry) {
    constexpr int64_t kTuple = 13;
    const absl::string_view shape = reader_.Bytes(entry.message, 3);
    const std::vector<int64_t> sizes = reader_.Integers(shape, 3);
    if (shape.empty() || reader_.Integer(shape, 2) == kTuple || sizes.size() > kMaxTensorRank) {
      return "";
    }
    return sizes.empty() ? "1" : graph_.Intern(absl::StrJoin(sizes, "x"));
  }

  // Its operands, and the results of the computations that it calls. Some may be null.
  std::vector<Entry*> SourcesOf(const Entry& entry) {
    std::vector<Entry*> sources;
    for (const int64_t id : reader_.Integers(entry.message, 36)) {
      sources.push_back(Find(entry.computation, id));
    }
    for (const int64_t callee : reader_.Integers(entry.message, 38)) {
      sources.push_back(Find(callee, roots_[callee]));
    }
    return sources;
  }

  void DescribeNode(const Entry& entry, query::Node& node) {
    node.output_shapes = {ShapeOf(entry)};
    node.stack = StackOf(entry.message);
    if (node.stack == query::kNoStack && reader_.Bytes(entry.message, 2) == "fusion") {
      // It names no source itself, so it goes to that of the last instruction in it that does.
      for (const int64_t callee : reader_.Integers(entry.message, 38)) {
        if (last_stacks_.contains(callee)) node.stack = last_stacks_[callee];
      }
    }
    for (const int64_t id : reader_.Integers(entry.message, 36)) {
      const Entry* operand = Find(entry.computation, id);
      node.inputs.push_back(operand == nullptr ? query::Input()
                                               : query::Input{operand->node, 0, ShapeOf(*operand)});
    }
    // Tuples, bitcasts and the like leave no event, so they are looked through.
    for (std::vector<Entry*> pending = SourcesOf(entry); !pending.empty();) {
      Entry* source = pending.back();
      pending.pop_back();
      if (source == nullptr) continue;
      if (source->node != query::kNoNode) {
        node.dependencies.push_back(source->node);
      } else if (!std::exchange(source->is_passed, true)) {
        for (Entry* further : SourcesOf(*source)) pending.push_back(further);
      }
    }
  }

  MessageReader reader_;
  const ProgramNodes& nodes_;
  query::CostGraph& graph_;
  std::vector<query::StackId> stacks_;
  std::vector<Entry> entries_;
  absl::flat_hash_map<std::pair<int64_t, uint32_t>, size_t> by_id_;
  absl::flat_hash_map<int64_t, int64_t> roots_;  // These two are by computation.
  absl::flat_hash_map<int64_t, query::StackId> last_stacks_;
};

}  // namespace

void DescribeFromProgram(absl::string_view hlo_proto, const ProgramNodes& nodes,
                         query::CostGraph& graph) {
  ProgramDescriber(hlo_proto, nodes, graph).Describe();
}

}  // namespace tbforge::xplane
