#include "hlo/source.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tbforge::hlo {
namespace {

std::string OwnLocation(const Module& module, const Instruction& instruction) {
  const xla::Metadata& metadata = instruction.proto->metadata();
  SourceFrame frame = module.Frame(metadata.frame_id());
  if (frame.file.empty()) frame = {.file = metadata.source_file(), .line = metadata.source_line()};
  // TensorFlow gives every op the same line of its own code.
  if (frame.file.empty() || frame.line <= 0 ||
      absl::EndsWith(frame.file, "python/framework/ops.py"))
    return "";
  return absl::StrCat(frame.file, ":", frame.line);
}

}  // namespace

std::string LocationOf(const Module& module, const Instruction& instruction) {
  std::string location = OwnLocation(module, instruction);
  if (instruction.opcode() != "fusion" && instruction.opcode() != "async-start") return location;
  const auto callees = module.CalleesOf(instruction);
  if (callees.empty() || callees.front() == nullptr) return location;
  const absl::Span<const Instruction> fused = callees.front()->instructions;
  for (const Instruction& member : fused) {
    if (!member.is_product()) continue;
    if (std::string line = OwnLocation(module, member); !line.empty()) return line;
  }
  for (auto member = fused.rbegin(); member != fused.rend() && location.empty(); ++member) {
    if (member->opcode() != "parameter") location = OwnLocation(module, *member);
  }
  return location;
}

}  // namespace tbforge::hlo
