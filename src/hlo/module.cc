#include "hlo/module.h"

#include <algorithm>
#include <climits>
#include <mutex>
#include <string>

namespace tbforge::hlo {
namespace {

google::protobuf::ArenaOptions LargeBlocks() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 32 << 10;
  options.max_block_size = 256 << 10;
  return options;
}

template <typename List>
const typename List::value_type& EntryOf(const List& list, int64_t id) {
  static const typename List::value_type kNone;
  return id >= 1 && id <= list.size() ? list[static_cast<int>(id - 1)] : kNone;
}

}  // namespace

bool Instruction::is_product() const {
  return opcode == "dot" || opcode == "convolution" || opcode == "ragged-dot" ||
         opcode == "scaled-dot";
}

Module::Module(absl::string_view hlo_proto)
    : arena_(LargeBlocks()),
      program_(xla::Program::default_instance().New(&arena_)),
      proto_(program_->mutable_module()) {
  Read(hlo_proto);
}

Module::Module(const xla::Program& program, bool is_damaged)
    : arena_(LargeBlocks()),
      from_text_(program.SerializeAsString()),
      program_(xla::Program::default_instance().New(&arena_)),
      proto_(program_->mutable_module()),
      is_damaged_(is_damaged) {
  Read(from_text_);
}

const xla::BufferAssignment* Module::buffer_assignment() const {
  const bool is_usable =
      !is_buffer_assignment_damaged_ && !program_->buffer_assignment().allocations().empty();
  return is_usable ? &program_->buffer_assignment() : nullptr;
}

const Instruction* Module::Find(absl::string_view name) const {
  std::call_once(names_once_, [this] {
    for (const Instruction& instruction : instructions_) by_name_[instruction.name] = &instruction;
  });
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

// Newer releases keep the computation in the upper half of an id, though not in every field.
const Instruction* Module::FindById(const Computation& computation, int64_t id) const {
  if (computation.instructions.empty()) return nullptr;
  const auto own = absl::MakeConstSpan(by_id_).subspan(
      computation.instructions.data() - instructions_.data(), computation.instructions.size());
  const auto low = static_cast<uint32_t>(id);
  // The ids mostly count up without a gap.
  const uint32_t guess = low - own[0].first;
  const auto* found = guess < own.size() && own[guess].first == low
                          ? &own[guess]
                          : std::ranges::lower_bound(own, std::pair(low, 0U));
  return found != own.end() && found->first == low ? &instructions_[found->second] : nullptr;
}

absl::Span<const Instruction* const> Module::UsersOf(const Instruction& instruction) const {
  std::call_once(users_once_, [this] {
    users_.resize(instructions_.size());
    for (const Instruction& user : instructions_) {
      for (const Instruction* operand : user.operands) {
        if (operand == nullptr) continue;
        auto& users = users_[operand - instructions_.data()];
        if (users.empty() || users.back() != &user) users.push_back(&user);
      }
    }
  });
  return users_[&instruction - instructions_.data()];
}

absl::string_view Module::ConfigOf(const Instruction& instruction) const {
  const xla::Instruction::Payload& payload = instruction.details->backend_config_payload();
  if (payload.has_index())
    return EntryOf(proto_->payloads(), std::min<int64_t>(payload.index(), INT_MAX) + 1);
  return payload.has_value() ? payload.value() : instruction.details->backend_config();
}

const Computation* Module::entry() const {
  const auto found = computation_by_id_.find(proto_->entry_computation_id());
  return found == computation_by_id_.end() ? nullptr : found->second;
}

std::vector<const Instruction*> Module::ScheduleOf(const Computation& computation) const {
  std::vector<const Instruction*> order;
  const auto sequence = sequence_by_computation_.find(computation.id);
  if (sequence == sequence_by_computation_.end()) {
    for (const Instruction& instruction : computation.instructions) order.push_back(&instruction);
    return order;
  }
  for (const int64_t id : sequence->second->instruction_ids()) {
    if (const Instruction* instruction = FindById(computation, id)) order.push_back(instruction);
  }
  return order;
}

int64_t Module::device_count() const {
  const xla::DeviceAssignment& devices = proto_->device_assignment();
  return int64_t{std::max(devices.replicas(), 1)} * std::max(devices.partitions(), 1);
}

SourceFrame Module::Frame(int64_t id) const {
  const xla::FrameIndex& index = proto_->frame_index();
  const xla::FrameIndex::Frame& frame = EntryOf(index.frames(), id);
  const xla::FrameIndex::Location& location = EntryOf(index.locations(), frame.location_id());
  return {EntryOf(index.files(), location.file_id()),
          EntryOf(index.functions(), location.function_id()), location.line(), frame.parent_id()};
}

}  // namespace tbforge::hlo
