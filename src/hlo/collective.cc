#include "hlo/collective.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "hlo/module.h"
#include "hlo/saturating.h"
#include "hlo/shape.h"
#include "hlo/traffic.h"

namespace tbforge::hlo {
namespace {

constexpr auto kCollectiveKinds = std::to_array<absl::string_view>(
    {"all-reduce", "all-gather", "reduce-scatter", "all-to-all", "ragged-all-to-all",
     "collective-permute", "collective-broadcast"});

int64_t SizeOfMeshGroups(const xla::MeshGroups& groups) {
  uint64_t size = 1;
  for (const xla::MeshGroups::Choice& choice : groups.chosen()) {
    if (choice.axis() < 0 || choice.axis() >= groups.mesh().axes_size()) return 0;
    const int64_t axis_size = groups.mesh().axes(static_cast<int>(choice.axis())).size();
    size = Times(size, SizeOrSaturated(choice.has_part() ? choice.part().size() : axis_size));
  }
  return static_cast<int64_t>(size);
}

int64_t StatedGroupSize(const Module& module, const xla::Instruction& proto) {
  if (proto.has_mesh_groups()) return SizeOfMeshGroups(proto.mesh_groups());
  if (proto.has_iota_groups()) return proto.iota_groups().group_size();
  if (proto.group_list().has_iota()) return proto.group_list().iota().group_size();
  const auto& groups = proto.groups().empty() ? proto.group_list().groups() : proto.groups();
  if (!groups.empty()) return groups[0].ids_size();
  // No groups means all devices. A count of 1 is also what a program without an assignment has.
  return module.device_count() > 1 ? module.device_count() : 0;
}

std::optional<Collective> PlainCollective(const Module& module, const Instruction& instruction) {
  Collective collective = {.kind = absl::StripSuffix(instruction.opcode, "-start")};
  if (!absl::c_linear_search(kCollectiveKinds, collective.kind)) return std::nullopt;
  auto operands = instruction.operands;
  // The further operands of a ragged exchange are its output and its offsets.
  if (collective.kind == "ragged-all-to-all" && !operands.empty()) operands = operands.first(1);
  uint64_t bytes = 0;
  for (const Instruction* operand : operands)
    bytes = Plus(bytes, operand == nullptr ? kSaturated : PlainBytes(operand->shape()));
  if (bytes != kSaturated) collective.operand_bytes = bytes;
  const int64_t size =
      collective.kind == "collective-permute" ? 2 : StatedGroupSize(module, *instruction.details);
  collective.group_size = size > 0 && size <= INT32_MAX ? size : 0;

  return collective;
}

const Instruction* WrappedBy(const Instruction& start) {
  return start.first_callee() == nullptr ? nullptr : start.first_callee()->root;
}

// XLA has kernels of its own for some collectives. Each is a fusion that holds nothing else.
const Instruction* FusedAlone(const Instruction& fusion) {
  if (fusion.first_callee() == nullptr) return nullptr;
  const Instruction* only = nullptr;
  for (const Instruction& member : fusion.first_callee()->instructions) {
    if (!IsBookkeeping(member) && std::exchange(only, &member) != nullptr) return nullptr;
  }
  return only;
}

const Instruction* StartOf(const Instruction& done) {
  constexpr int kMaxUpdates = 16;
  const Instruction* at = &done;
  for (int step = 0; at != nullptr && step < kMaxUpdates; ++step) {
    if (absl::EndsWith(at->opcode, "-start")) return at;
    if (at != &done && at->opcode != "async-update") break;
    const auto operands = at->operands;
    at = operands.empty() ? nullptr : operands.front();
  }
  return nullptr;
}

}  // namespace

std::optional<Collective> CollectiveOf(const Module& module, const Instruction& instruction) {
  const bool is_done = absl::EndsWith(instruction.opcode, "-done");
  const Instruction* start = is_done ? StartOf(instruction) : &instruction;
  if (start == nullptr) return std::nullopt;
  const Instruction* inner = start->opcode == "async-start" ? WrappedBy(*start) : start;
  if (inner != nullptr && inner->opcode == "fusion") inner = FusedAlone(*inner);
  if (inner == nullptr) return std::nullopt;
  std::optional<Collective> collective = PlainCollective(module, *inner);
  if (collective) {
    collective->is_done = is_done;
    if (is_done) collective->start_name = start->name;
  }
  return collective;
}

std::optional<uint64_t> BusBytesOf(const Collective& collective) {
  if (!collective.operand_bytes || collective.group_size <= 0) return std::nullopt;
  const auto devices = static_cast<uint64_t>(collective.group_size);
  const uint64_t bytes = *collective.operand_bytes;
  const absl::string_view kind = collective.kind;
  if (kind == "all-gather") return Times(bytes, devices - 1);
  if (kind == "all-reduce") return Times(bytes - bytes / devices, 2);
  if (kind == "reduce-scatter" || kind == "all-to-all") return bytes - bytes / devices;
  const bool sends_all = absl::StartsWith(kind, "collective-") || kind == "broadcast" ||
                         kind == "reduce" || kind == "send" || kind == "recv";
  // How much of a ragged exchange's operand is sent depends on the data.
  return sends_all ? std::optional(bytes) : std::nullopt;
}

}  // namespace tbforge::hlo
