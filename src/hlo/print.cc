#include "hlo/print.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hlo/shape.h"

namespace tbforge::hlo {
namespace {

constexpr size_t kOperandsShown = 16;
constexpr size_t kLinesShown = 100;
constexpr size_t kLevelsShown = 4;

std::string LineOf(const Module& module, const Instruction& instruction) {
  const auto operands = module.OperandsOf(instruction);
  std::vector<std::string> shown;
  for (const Instruction* operand : absl::MakeConstSpan(operands).subspan(0, kOperandsShown)) {
    shown.push_back(
        operand == nullptr ? "?" : absl::StrCat(ShapeText(operand->shape()), " ", operand->name()));
  }
  if (operands.size() > kOperandsShown)
    shown.push_back(absl::StrCat("and ", operands.size() - kOperandsShown, " more"));
  const xla::Instruction& proto = *instruction.proto;
  if (instruction.opcode() == "parameter") shown.push_back(absl::StrCat(proto.parameter_number()));
  std::string line = absl::StrCat(instruction.name(), " = ", ShapeText(instruction.shape()), " ",
                                  instruction.opcode(), "(", absl::StrJoin(shown, ", "), ")");
  if (!proto.fusion_kind().empty()) absl::StrAppend(&line, ", kind=", proto.fusion_kind());
  if (!proto.call_target().empty()) absl::StrAppend(&line, ", target=", proto.call_target());
  return line;
}

void AddLines(const Module& module, const Instruction& instruction, size_t level,
              std::vector<std::string>& lines) {
  lines.push_back(std::string(2 * level, ' ') + LineOf(module, instruction));
  if (level == kLevelsShown ||
      (instruction.opcode() != "fusion" && instruction.opcode() != "async-start"))
    return;
  const auto callees = module.CalleesOf(instruction);
  if (callees.empty() || callees.front() == nullptr) return;
  size_t left_out = 0;
  for (const Instruction& member : callees.front()->instructions) {
    if (member.opcode() == "parameter") continue;
    if (lines.size() < kLinesShown) {
      AddLines(module, member, level + 1, lines);
    } else {
      ++left_out;
    }
  }
  if (left_out > 0)
    lines.push_back(absl::StrCat(std::string(2 * level + 2, ' '), "and ", left_out, " more"));
}

}  // namespace

std::string Describe(const Module& module, const Instruction& instruction) {
  std::vector<std::string> lines;
  AddLines(module, instruction, 0, lines);
  return absl::StrJoin(lines, "\n");
}

}  // namespace tbforge::hlo
