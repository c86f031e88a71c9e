#include "hlo/traffic.h"

#include <algorithm>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "hlo/saturating.h"
#include "hlo/shape.h"

namespace tbforge::hlo {
namespace {

constexpr int kMaxTrafficDepth = 64;

using Operands = absl::Span<const Instruction* const>;

uint64_t BytesOfAll(Operands operands) {
  uint64_t bytes = 0;
  for (const Instruction* operand : operands) {
    bytes = Plus(bytes, operand == nullptr ? kSaturated : operand->shared_shape->padded_bytes);
  }
  return bytes;
}

bool TakesPart(const Instruction& instruction) {
  const absl::string_view opcode = instruction.opcode;
  return opcode == "slice" || opcode == "dynamic-slice" || opcode == "gather";
}

// The operands of an instruction that changes arrays in place.
struct InPlaceUpdate {
  Operands targets;
  Operands updates;
  Operands indices;
};

std::optional<InPlaceUpdate> AsUpdate(const Instruction& instruction, Operands operands) {
  if (operands.size() < 2) return std::nullopt;
  if (instruction.opcode == "dynamic-update-slice") {
    return InPlaceUpdate{operands.first(1), operands.subspan(1, 1), operands.subspan(2)};
  }
  if (instruction.opcode != "scatter") return std::nullopt;
  const size_t arrays = operands.size() / 2;
  return InPlaceUpdate{operands.first(arrays), operands.last(arrays), operands.subspan(arrays, 1)};
}

const Computation* FusedBy(const Instruction& instruction) {
  return instruction.opcode == "fusion" ? instruction.first_callee() : nullptr;
}

// The last result of a call into NVIDIA's libraries is scratch space.
uint64_t ResultBytesOf(const Instruction& instruction) {
  const absl::string_view target = instruction.call_target;
  const auto& members = instruction.shape().members();
  const uint64_t bytes = instruction.shared_shape->padded_bytes;
  const bool has_scratch =
      members.size() > 1 && (absl::StartsWith(target, "__cu") || absl::StartsWith(target, "te_"));
  return has_scratch && bytes != kSaturated ? bytes - PaddedBytes(*members.rbegin()) : bytes;
}

}  // namespace

bool IsBookkeeping(const Instruction& instruction) {
  static constexpr auto kOpcodes =
      std::to_array<absl::string_view>({"parameter", "constant", "tuple", "get-tuple-element",
                                        "bitcast", "after-all", "add-dependency", "opt-barrier"});
  static constexpr auto kTargets =
      std::to_array<absl::string_view>({"AllocateBuffer", "ConcatBitcast"});
  return absl::c_linear_search(kOpcodes, instruction.opcode) ||
         absl::c_linear_search(kTargets, instruction.call_target);
}

uint64_t TrafficModel::BytesOf(const Instruction& instruction) {
  if (IsBookkeeping(instruction)) return 0;
  const absl::string_view opcode = instruction.opcode;
  const auto operands = instruction.operands;
  if (opcode == "fusion") {
    const Computation* fused = FusedBy(instruction);
    return fused == nullptr ? kSaturated : BytesOfFusion(*fused);
  }
  if (opcode == "copy-start") return BytesOfAll(operands);
  if (opcode == "copy-done") return instruction.shared_shape->padded_bytes;
  // The start of any other asynchronous pair has the whole cost.
  if (absl::EndsWith(opcode, "-done") || opcode == "async-update") return 0;
  if (opcode == "all-gather-start" || opcode == "collective-permute-start") {
    return instruction.shared_shape->padded_bytes;  // The result repeats the operands.
  }
  if (TakesPart(instruction) && !operands.empty()) {
    return Plus(Times(2, instruction.shared_shape->padded_bytes),
                BytesOfAll(Operands(operands).subspan(1)));
  }
  if (const std::optional<InPlaceUpdate> update = AsUpdate(instruction, operands)) {
    return Plus(Times(opcode == "scatter" ? 3 : 2, BytesOfAll(update->updates)),
                BytesOfAll(update->indices));
  }
  return Plus(BytesOfAll(operands), ResultBytesOf(instruction));
}

uint64_t TrafficModel::BytesOfFusion(const Computation& fused) {
  if (const auto found = by_fusion_.find(&fused); found != by_fusion_.end()) return found->second;
  uint64_t bytes = BytesWritten(fused.root, 0);
  for (const Instruction& member : fused.instructions) {
    if (member.opcode == "parameter") bytes = Plus(bytes, BytesRead(member, 0));
  }
  return by_fusion_[&fused] = bytes;
}

uint64_t TrafficModel::BytesRead(const Instruction& value, int depth) {
  const uint64_t whole = value.shared_shape->padded_bytes;
  if (depth > kMaxTrafficDepth || &value == value.computation->root) return whole;
  if (const auto [entry, is_new] = read_.try_emplace(&value, whole); !is_new) return entry->second;
  uint64_t bytes = 0;
  for (const Instruction* user : module_.UsersOf(value)) {
    if (bytes < whole) bytes = Plus(bytes, BytesReadBy(*user, value, depth + 1));
  }
  return read_[&value] = std::min(bytes, whole);
}

uint64_t TrafficModel::BytesReadBy(const Instruction& user, const Instruction& value, int depth) {
  if (user.opcode == "bitcast" || user.opcode == "get-tuple-element") return BytesRead(user, depth);
  const auto operands = user.operands;
  if (TakesPart(user) && operands.front() == &value) return user.shared_shape->padded_bytes;
  if (const std::optional<InPlaceUpdate> update = AsUpdate(user, operands)) {
    if (absl::c_linear_search(update->targets, &value)) return 0;
  }
  const Computation* nested = FusedBy(user);
  if (nested == nullptr) return value.shared_shape->padded_bytes;
  uint64_t bytes = 0;
  for (const Instruction& member : nested->instructions) {
    const auto number = static_cast<size_t>(member.parameter_number);
    if (member.opcode == "parameter" && number < operands.size() && operands[number] == &value) {
      bytes = Plus(bytes, BytesRead(member, depth));
    }
  }
  return bytes;
}

uint64_t TrafficModel::BytesWritten(const Instruction* value, int depth) {
  if (value == nullptr) return kSaturated;
  uint64_t bytes = value->shared_shape->padded_bytes;
  if (depth > kMaxTrafficDepth) return bytes;
  if (const auto [entry, is_new] = written_.try_emplace(value, bytes); !is_new)
    return entry->second;
  const auto operands = value->operands;
  if (const std::optional<InPlaceUpdate> update = AsUpdate(*value, operands)) {
    bytes = BytesOfAll(update->updates);
  } else if (const Computation* nested = FusedBy(*value)) {
    bytes = BytesWritten(nested->root, depth + 1);
  } else if (value->opcode == "tuple" || value->opcode == "bitcast") {
    bytes = 0;
    for (const Instruction* operand : operands)
      bytes = Plus(bytes, BytesWritten(operand, depth + 1));
  }
  return written_[value] = bytes;
}

}  // namespace tbforge::hlo
