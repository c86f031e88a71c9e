#include "programs/instructions.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "hlo/print.h"
#include "programs/stored_text.h"
#include "programs/thresholds.h"
#include "proto/program.pb.h"

namespace tbforge::programs {
namespace {

// The insides of fusions, and the functions that a reduction or a sort applies to its elements.
absl::flat_hash_set<const hlo::Computation*> InnerComputations(const hlo::Module& module) {
  absl::flat_hash_set<const hlo::Computation*> inner;
  for (const hlo::Instruction& instruction : module.instructions()) {
    const absl::string_view opcode = instruction.opcode;
    if (instruction.callees.empty() || opcode == "while" || opcode == "conditional" ||
        opcode == "call" || opcode == "async-start")
      continue;
    for (const hlo::Computation* callee : instruction.callees) inner.insert(callee);
  }
  return inner;
}

void AppendTextOf(const hlo::Instruction& instruction, std::string& text) {
  hlo::AppendDescription(instruction, text);
  if (instruction.opcode == "parameter" && !instruction.op_name.empty())
    absl::StrAppend(&text, ", op_name=", StoredText(instruction.op_name));
}

}  // namespace

std::string ListInstructions(const hlo::Module& module) {
  const absl::flat_hash_set<const hlo::Computation*> inner = InnerComputations(module);
  // Lists that are serialized one after the other read as one.
  std::string serialized;
  constexpr size_t kUsualLineBytes = 64;
  serialized.reserve(
      std::min(module.instructions().size() * kUsualLineBytes, kMostInstructionTextBytes));
  pb::InstructionList list;
  pb::InstructionList::Instruction& row = *list.add_instructions();
  size_t count = 0;
  size_t text_bytes = 0;
  for (const hlo::Instruction& instruction : module.instructions()) {
    if (inner.contains(instruction.computation)) continue;
    // A part of a graph would show ops without their consumers.
    if (std::cmp_equal(count++, kMostInstructions)) return "";
    row.Clear();
    AppendStoredText(instruction.name, *row.mutable_name());
    AppendStoredText(instruction.opcode, *row.mutable_opcode());
    AppendStoredText(instruction.shared_shape->text, *row.mutable_shape());
    for (const hlo::Instruction* operand : instruction.operands) {
      if (operand == nullptr) continue;
      if (!row.operands().empty()) *row.mutable_operands() += ' ';
      AppendStoredText(operand->name, *row.mutable_operands());
    }
    if (text_bytes < kMostInstructionTextBytes) AppendTextOf(instruction, *row.mutable_text());
    text_bytes += row.text().size();
    list.AppendToString(&serialized);
  }
  return serialized;
}

void PresentInstructions(const std::vector<NamedProgram>& ranked, std::shared_ptr<const void> owner,
                         Report& report) {
  const auto lists = std::make_shared<std::vector<std::pair<std::string, const std::string*>>>();
  for (const NamedProgram& program : ranked) {
    if (!program.facts().instructions().empty())
      lists->emplace_back(program.name, &program.facts().instructions());
  }
  if (lists->empty()) return;
  report.tables.emplace_back(
      TableHeading{.name = "instructions",
                   .title = "Instructions",
                   .description = "The instructions of each program that ran, with the names of "
                                  "their operands. The text of a fusion lists what it fused.",
                   .columns = {{"module"}, {"name"}, {"opcode"}, {"shape"}, {"operands"}, {"text"}},
                   .keys = {"module", "name"}},
      [lists, owner = std::move(owner)](RowSink sink) {
        pb::InstructionList list;
        for (const auto& [module, serialized] : *lists) {
          if (!list.ParseFromString(*serialized)) continue;
          for (const pb::InstructionList::Instruction& one : list.instructions()) {
            sink({module, one.name(), one.opcode(), one.shape(), TextOrUnknown(one.operands()),
                  TextOrUnknown(one.text())});
          }
        }
      });
}

}  // namespace tbforge::programs
