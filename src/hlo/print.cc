#include "hlo/print.h"

#include <vector>

#include "absl/strings/str_cat.h"

namespace tbforge::hlo {
namespace {

constexpr size_t kOperandsShown = 16;
constexpr size_t kLinesShown = 100;
constexpr size_t kLevelsShown = 4;

void AppendLine(const Instruction& instruction, std::string& text) {
  absl::StrAppend(&text, instruction.name, " = ", instruction.shared_shape->text, " ",
                  instruction.opcode, "(");
  const auto operands = instruction.operands;
  for (size_t i = 0; i < std::min(operands.size(), kOperandsShown); ++i) {
    if (i > 0) text += ", ";
    if (operands[i] == nullptr) {
      text += '?';
      continue;
    }
    absl::StrAppend(&text, operands[i]->shared_shape->text, " ", operands[i]->name);
  }
  if (operands.size() > kOperandsShown)
    absl::StrAppend(&text, ", and ", operands.size() - kOperandsShown, " more");
  if (instruction.opcode == "parameter")
    absl::StrAppend(&text, operands.empty() ? "" : ", ", instruction.parameter_number);
  text += ')';
  if (!instruction.fusion_kind.empty()) absl::StrAppend(&text, ", kind=", instruction.fusion_kind);
  if (!instruction.call_target.empty())
    absl::StrAppend(&text, ", target=", instruction.call_target);
}

void AddLines(const Instruction& instruction, size_t level, size_t& lines, std::string& text) {
  const auto start_line = [&](size_t depth) {
    if (lines++ > 0) (text += '\n').append(2 * depth, ' ');
  };
  start_line(level);
  AppendLine(instruction, text);
  if (level == kLevelsShown ||
      (instruction.opcode != "fusion" && instruction.opcode != "async-start"))
    return;
  if (instruction.first_callee() == nullptr) return;
  size_t left_out = 0;
  for (const Instruction& member : instruction.first_callee()->instructions) {
    if (member.opcode == "parameter") continue;
    if (lines < kLinesShown) {
      AddLines(member, level + 1, lines, text);
    } else {
      ++left_out;
    }
  }
  if (left_out == 0) return;
  start_line(level + 1);
  absl::StrAppend(&text, "and ", left_out, " more");
}

}  // namespace

void AppendDescription(const Instruction& instruction, std::string& text) {
  size_t lines = 0;
  AddLines(instruction, 0, lines, text);
}

}  // namespace tbforge::hlo
