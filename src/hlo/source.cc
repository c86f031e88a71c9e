#include "hlo/source.h"

#include <array>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tbforge::hlo {
namespace {

// A library of layers or optimizers says less than the code that calls it. Any other package may
// be the model itself.
bool IsInLayerLibrary(absl::string_view file) {
  const size_t packages = file.rfind("-packages/");
  if (packages == absl::string_view::npos) return false;
  file.remove_prefix(file.find('/', packages) + 1);
  return absl::c_linear_search(
      std::array{"chex", "equinox", "flax", "haiku", "jax", "keras", "optax"},
      file.substr(0, file.find('/')));
}

SourceFrame ModelFrame(const Module& module, int64_t innermost_id) {
  constexpr int kMostCallers = 64;  // A damaged index may have a cycle.
  SourceFrame frame = module.Frame(innermost_id);
  for (int left = kMostCallers; left > 0 && IsInLayerLibrary(frame.file); --left)
    frame = module.Frame(frame.caller_id);
  return frame.file.empty() ? module.Frame(innermost_id) : frame;
}

std::string OwnLocation(const Module& module, const Instruction& instruction) {
  SourceFrame frame = ModelFrame(module, instruction.frame_id);
  if (frame.file.empty())
    frame = {.file = instruction.source_file, .line = instruction.source_line};
  // TensorFlow gives every op the same line of its own code.
  if (frame.file.empty() || frame.line <= 0 ||
      absl::EndsWith(frame.file, "python/framework/ops.py"))
    return "";
  return absl::StrCat(frame.file, ":", frame.line);
}

}  // namespace

std::string LocationOf(const Module& module, const Instruction& instruction) {
  std::string location = OwnLocation(module, instruction);
  if (instruction.opcode != "fusion" && instruction.opcode != "async-start") return location;
  if (instruction.first_callee() == nullptr) return location;
  const absl::Span<const Instruction> fused = instruction.first_callee()->instructions;
  for (const Instruction& member : fused) {
    if (!member.is_product()) continue;
    if (std::string line = OwnLocation(module, member); !line.empty()) return line;
  }
  for (auto member = fused.rbegin(); member != fused.rend() && location.empty(); ++member) {
    if (member->opcode != "parameter") location = OwnLocation(module, *member);
  }
  return location;
}

}  // namespace tbforge::hlo
