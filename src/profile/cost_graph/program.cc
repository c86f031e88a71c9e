#include "profile/cost_graph/program.h"

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_join.h"
#include "base/limits.h"
#include "base/wire.h"
#include "hlo/print.h"
#include "hlo/shape.h"

namespace tbforge::profile {
namespace {

class ProgramDescriber {
 public:
  ProgramDescriber(const hlo::Module& module, const ProgramNodes& nodes,
                   cost_graph::CostGraph& graph)
      : module_(module), nodes_(nodes), graph_(graph) {}

  void Describe() {
    for (int64_t id = 1; id <= module_.frame_count(); ++id) {
      const hlo::SourceFrame frame = module_.Frame(id);
      stacks_.push_back(
          graph_.Push({StackAt(frame.caller_id), frame.file, frame.function, frame.line}));
    }
    // The walk starts at the results, so that what several ops depend on goes to the last of them.
    const auto instructions = module_.instructions();
    // NOLINTNEXTLINE(modernize-loop-convert): Clang cannot compile older std::views::reverse.
    for (auto instruction = instructions.rbegin(); instruction != instructions.rend();
         ++instruction) {
      const cost_graph::NodeId id = NodeOf(*instruction);
      if (id != cost_graph::kNoNode && graph_.node(id).output_shapes.empty())
        DescribeNode(*instruction, graph_.node(id));
    }
  }

 private:
  cost_graph::NodeId NodeOf(const hlo::Instruction& instruction) const {
    const auto found = nodes_.find(instruction.name);
    return found == nodes_.end() ? cost_graph::kNoNode : found->second;
  }

  cost_graph::StackId StackAt(int64_t frame) const {
    return frame >= 1 && frame <= std::ssize(stacks_) ? stacks_[frame - 1] : cost_graph::kNoStack;
  }

  cost_graph::StackId OwnStackOf(const hlo::Instruction& instruction) {
    const cost_graph::StackId stack = StackAt(instruction.frame_id);
    if (stack != cost_graph::kNoStack || instruction.source_file.empty()) return stack;
    return graph_.Push({.file = instruction.source_file, .line = instruction.source_line});
  }

  // A fusion that names no source takes that of the last instruction in it that does.
  cost_graph::StackId StackOf(const hlo::Instruction& instruction) {
    cost_graph::StackId stack = OwnStackOf(instruction);
    if (stack != cost_graph::kNoStack || instruction.opcode != "fusion") return stack;
    for (const hlo::Computation* callee : instruction.callees) {
      if (callee == nullptr) continue;
      for (const hlo::Instruction& fused : callee->instructions) {
        if (const auto own = OwnStackOf(fused); own != cost_graph::kNoStack) stack = own;
      }
    }
    return stack;
  }

  absl::string_view ShapeOf(const hlo::Instruction& instruction) {
    const xla::Shape& shape = instruction.shape();
    if (shape.element_type() == 0 || shape.element_type() == hlo::kTupleType ||
        shape.dimensions_size() > kMaxTensorRank)
      return "";
    return shape.dimensions().empty() ? "1" : graph_.Intern(absl::StrJoin(shape.dimensions(), "x"));
  }

  // Adds its operands, and the results of the computations that it calls. Some may be null.
  void AddSources(const hlo::Instruction& instruction,
                  std::vector<const hlo::Instruction*>& sources) const {
    for (const hlo::Instruction* operand : instruction.operands) sources.push_back(operand);
    for (const hlo::Computation* callee : instruction.callees) {
      if (callee != nullptr) sources.push_back(callee->root);
    }
  }

  void DescribeNode(const hlo::Instruction& instruction, cost_graph::Node& node) {
    node.output_shapes = {ShapeOf(instruction)};
    node.stack = StackOf(instruction);
    std::string text;
    hlo::AppendDescription(instruction, text);
    node.instruction = graph_.Intern(text);
    for (const hlo::Instruction* operand : instruction.operands) {
      node.inputs.push_back(operand == nullptr
                                ? cost_graph::Input()
                                : cost_graph::Input{NodeOf(*operand), 0, ShapeOf(*operand)});
    }
    // Tuples, bitcasts and the like leave no event, so the walk looks through them.
    std::vector<const hlo::Instruction*> pending;
    for (AddSources(instruction, pending); !pending.empty();) {
      const hlo::Instruction* source = pending.back();
      pending.pop_back();
      if (source == nullptr) continue;
      if (const cost_graph::NodeId id = NodeOf(*source); id != cost_graph::kNoNode) {
        node.dependencies.push_back(id);
      } else if (passed_.insert(source).second) {
        AddSources(*source, pending);
      }
    }
  }

  const hlo::Module& module_;
  const ProgramNodes& nodes_;
  cost_graph::CostGraph& graph_;
  std::vector<cost_graph::StackId> stacks_;  // By frame id, less one.
  absl::flat_hash_set<const hlo::Instruction*> passed_;
};

}  // namespace

void DescribeFromProgram(const hlo::Module& module, const ProgramNodes& nodes,
                         cost_graph::CostGraph& graph) {
  ProgramDescriber(module, nodes, graph).Describe();
}

}  // namespace tbforge::profile
