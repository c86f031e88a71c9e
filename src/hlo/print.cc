#include "hlo/print.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "hlo/shape.h"

namespace tbforge::hlo {
namespace {

constexpr size_t kOperandsShown = 16;
constexpr size_t kLinesShown = 100;
constexpr size_t kLevelsShown = 4;

void AppendLine(const Module& module, const Instruction& instruction, std::string& text) {
  const xla::Instruction& proto = *instruction.proto;
  text.append(proto.name()) += " = ";
  AppendShape(instruction.shape(), text);
  (text += ' ').append(proto.opcode()) += '(';
  const auto operands = module.OperandsOf(instruction);
  for (size_t i = 0; i < std::min(operands.size(), kOperandsShown); ++i) {
    if (i > 0) text += ", ";
    if (operands[i] == nullptr) {
      text += '?';
      continue;
    }
    AppendShape(operands[i]->shape(), text);
    (text += ' ') += operands[i]->proto->name();
  }
  if (operands.size() > kOperandsShown)
    absl::StrAppend(&text, ", and ", operands.size() - kOperandsShown, " more");
  if (instruction.opcode() == "parameter")
    absl::StrAppend(&text, operands.empty() ? "" : ", ", proto.parameter_number());
  text += ')';
  if (!proto.fusion_kind().empty()) absl::StrAppend(&text, ", kind=", proto.fusion_kind());
  if (!proto.call_target().empty()) absl::StrAppend(&text, ", target=", proto.call_target());
}

void AddLines(const Module& module, const Instruction& instruction, size_t level, size_t& lines,
              std::string& text) {
  const auto start_line = [&](size_t depth) {
    if (lines++ > 0) (text += '\n').append(2 * depth, ' ');
  };
  start_line(level);
  AppendLine(module, instruction, text);
  if (level == kLevelsShown ||
      (instruction.opcode() != "fusion" && instruction.opcode() != "async-start"))
    return;
  const auto callees = module.CalleesOf(instruction);
  if (callees.empty() || callees.front() == nullptr) return;
  size_t left_out = 0;
  for (const Instruction& member : callees.front()->instructions) {
    if (member.opcode() == "parameter") continue;
    if (lines < kLinesShown) {
      AddLines(module, member, level + 1, lines, text);
    } else {
      ++left_out;
    }
  }
  if (left_out == 0) return;
  start_line(level + 1);
  absl::StrAppend(&text, "and ", left_out, " more");
}

}  // namespace

std::string Describe(const Module& module, const Instruction& instruction) {
  constexpr size_t kUsualBytes = 512;
  std::string text;
  text.reserve(kUsualBytes);
  size_t lines = 0;
  AddLines(module, instruction, 0, lines, text);
  return text;
}

}  // namespace tbforge::hlo
