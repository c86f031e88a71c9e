#include "xplane/dump/hlo.h"

#include <optional>

#include "absl/strings/match.h"
#include "base/wire.h"
#include "xplane/dump/event.h"
#include "xplane/dump/names.h"

namespace tbforge::xplane {
namespace {

// HloProto {1 module}; module {3 computations}; computation {2 instructions, 5 id};
// instruction {1 name, 2 opcode, 7 metadata {2 op_name}, 38 called computation ids}.
constexpr uint32_t kModuleTag = BytesTag(1);
constexpr uint32_t kComputationTag = BytesTag(3);
constexpr uint32_t kInstructionTag = BytesTag(2);
constexpr uint32_t kComputationIdTag = VarintTag(5);
constexpr uint32_t kCalleesField = 38;

absl::string_view FindBytes(absl::string_view message, uint32_t tag) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == tag) return field.bytes();
  }
  return {};
}

// How well an instruction stands for the fusion around it. Among equals the last, the root, wins.
int Weight(const HloInstruction& instruction) {
  if (instruction.op_name.empty() || instruction.opcode == "parameter") return 0;
  if (instruction.opcode == "dot" || instruction.opcode == "convolution") return 3;
  return absl::StrContains(instruction.op_name, '/') ? 2 : 1;
}

}  // namespace

absl::flat_hash_map<uint64_t, HloProgram> FindHloPrograms(const Space& space) {
  absl::flat_hash_map<uint64_t, HloProgram> programs;
  for (const Plane& plane : space.planes) {
    // A TPU names its modules on its own plane too, also when the dump has no HLO.
    if (plane.kind != PlaneKind::kHloModules && plane.kind != PlaneKind::kTpu) continue;
    for (const EventType& type : plane.event_types.entries()) {
      const ModuleName module = SplitModuleName(type.name);
      if (!module.program_id) continue;
      Stats stats(plane);
      stats.AddAll(type);
      HloProgram& program = programs[*module.program_id];
      if (program.proto.empty()) program = {module.name, stats.Text(StatKey::kHloProto)};
    }
  }
  return programs;
}

HloModule::HloModule(absl::string_view hlo_proto) : message_(FindBytes(hlo_proto, kModuleTag)) {
  WireCursor cursor(message_);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == kComputationTag) ReadComputation(field.bytes());
  }
  is_damaged_ |= !cursor.ok() || message_.empty();
  index_by_name_.reserve(instructions_.size());
  for (size_t i = 0; i < instructions_.size(); ++i) index_by_name_[instructions_[i].name] = i;
}

// XLA writes a computation after those that it calls.
void HloModule::ReadComputation(absl::string_view message) {
  uint64_t id = 0;
  absl::string_view main_op;
  int main_weight = 1;
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == kComputationIdTag) id = field.value;
    if (field.tag != kInstructionTag) continue;

    HloInstruction instruction = {.message = field.bytes()};
    std::optional<uint64_t> callee;
    WireCursor parts(field.bytes());
    for (WireField part; parts.Next(part);) {
      if (part.tag == BytesTag(1)) instruction.name = part.bytes();
      if (part.tag == BytesTag(2)) instruction.opcode = part.bytes();
      if (part.tag == BytesTag(7)) instruction.op_name = FindBytes(part.bytes(), BytesTag(2));
      if (part.tag == VarintTag(kCalleesField)) callee = part.value;
      if (uint64_t first = 0;
          part.tag == BytesTag(kCalleesField) && WireCursor(part.bytes()).NextVarint(first)) {
        callee = first;
      }
    }
    is_damaged_ |= !parts.ok();
    if (instruction.op_name.empty() && callee) {
      instruction.op_name = main_op_by_computation_[*callee];
    }
    if (const int weight = Weight(instruction); weight >= main_weight) {
      main_weight = weight;
      main_op = instruction.op_name;
    }
    instructions_.push_back(instruction);
  }
  is_damaged_ |= !cursor.ok();
  main_op_by_computation_[id] = main_op;
}

const HloInstruction* HloModule::Find(absl::string_view name) const {
  const auto found = index_by_name_.find(name);
  return found == index_by_name_.end() ? nullptr : &instructions_[found->second];
}

}  // namespace tbforge::xplane
