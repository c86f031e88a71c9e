#include "hlo/module.h"

#include <algorithm>
#include <climits>
#include <mutex>
#include <string>

#include "absl/strings/match.h"
#include "base/wire.h"

namespace tbforge::hlo {
namespace {

bool Parse(absl::string_view bytes, google::protobuf::MessageLite& message) {
  return bytes.size() <= INT_MAX &&
         message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

google::protobuf::ArenaOptions LargeBlocks() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 32 << 10;
  options.max_block_size = 256 << 10;
  return options;
}

// How well an instruction stands for the fusion around it.
int Weight(const Instruction& instruction) {
  if (instruction.op_name.empty() || instruction.opcode() == "parameter") return 0;
  if (instruction.is_product()) return 3;
  return absl::StrContains(instruction.op_name, '/') ? 2 : 1;
}

// Among instructions of equal weight the last wins, which is the root or the nearest to it.
absl::string_view MainOpName(const Computation& computation) {
  absl::string_view main_op;
  int main_weight = 1;
  for (const Instruction& instruction : computation.instructions) {
    if (const int weight = Weight(instruction); weight >= main_weight) {
      main_weight = weight;
      main_op = instruction.op_name;
    }
  }
  return main_op;
}

template <typename List>
const typename List::value_type& EntryOf(const List& list, int64_t id) {
  static const typename List::value_type kNone;
  return id >= 1 && id <= list.size() ? list[static_cast<int>(id - 1)] : kNone;
}

}  // namespace

bool Instruction::is_product() const {
  return opcode() == "dot" || opcode() == "convolution" || opcode() == "ragged-dot" ||
         opcode() == "scaled-dot";
}

Module::Module(absl::string_view hlo_proto)
    : arena_(LargeBlocks()),
      program_(xla::Program::default_instance().New(&arena_)),
      proto_(program_->mutable_module()) {
  WireCursor cursor(hlo_proto);
  bool has_module = false;
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(xla::Program::kModuleFieldNumber) && !has_module) {
      has_module = true;
      ParseModule(field.bytes());
    } else if (field.tag == BytesTag(xla::Program::kBufferAssignmentFieldNumber)) {
      is_buffer_assignment_damaged_ |=
          !Parse(field.bytes(), *program_->mutable_buffer_assignment());
    }
  }
  is_damaged_ |= !has_module || is_too_large();
  is_buffer_assignment_damaged_ |= !cursor.ok() && !program_->has_buffer_assignment();
  Index();
}

Module::Module(xla::Program program, bool is_damaged)
    : from_text_(std::move(program)),
      program_(&from_text_),
      proto_(program_->mutable_module()),
      is_damaged_(is_damaged) {
  Index();
}

const xla::BufferAssignment* Module::buffer_assignment() const {
  const bool is_usable =
      !is_buffer_assignment_damaged_ && !program_->buffer_assignment().allocations().empty();
  return is_usable ? &program_->buffer_assignment() : nullptr;
}

// The outer messages are walked field by field, so that one damaged instruction spares the others.
void Module::ParseModule(absl::string_view message) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(xla::Module::kComputationsFieldNumber)) {
      if (++instruction_count_ <= kMaxInstructions)
        ParseComputation(field.bytes(), *proto_->add_computations());
    } else if (field.tag == BytesTag(xla::Module::kNameFieldNumber)) {
      proto_->set_name(std::string(field.bytes()));
    } else if (field.tag == BytesTag(xla::Module::kPayloadsFieldNumber)) {
      proto_->add_payloads(std::string(field.bytes()));
    } else if (field.tag == BytesTag(xla::Module::kFrameIndexFieldNumber)) {
      is_damaged_ |= !Parse(field.bytes(), *proto_->mutable_frame_index());
    } else if (field.tag == VarintTag(xla::Module::kEntryComputationIdFieldNumber)) {
      proto_->set_entry_computation_id(field.int64());
    } else if (field.tag == BytesTag(xla::Module::kScheduleFieldNumber)) {
      is_damaged_ |= !Parse(field.bytes(), *proto_->mutable_schedule());
    } else if (field.tag == BytesTag(xla::Module::kDeviceAssignmentFieldNumber)) {
      is_damaged_ |= !Parse(field.bytes(), *proto_->mutable_device_assignment());
    }
  }
  is_damaged_ |= !cursor.ok() || message.empty();
}

void Module::ParseComputation(absl::string_view message, xla::Computation& computation) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(xla::Computation::kInstructionsFieldNumber)) {
      if (++instruction_count_ > kMaxInstructions) break;
      is_damaged_ |= !Parse(field.bytes(), *computation.add_instructions());
    } else if (field.tag == VarintTag(xla::Computation::kIdFieldNumber)) {
      computation.set_id(field.int64());
    } else if (field.tag == VarintTag(xla::Computation::kRootIdFieldNumber)) {
      computation.set_root_id(field.int64());
    }
  }
  is_damaged_ |= !cursor.ok();
}

void Module::Index() {
  size_t count = 0;
  for (const xla::Computation& proto : proto_->computations()) count += proto.instructions_size();
  instructions_.reserve(count);  // Pointers into both lists must stay valid.
  computations_.reserve(proto_->computations_size());

  by_id_.reserve(count);

  computation_by_id_.reserve(proto_->computations_size());
  absl::flat_hash_map<int64_t, absl::string_view> main_op_by_computation(
      proto_->computations_size());
  for (const xla::Computation& proto : proto_->computations()) {
    Computation& computation = computations_.emplace_back(Computation{&proto});
    for (const xla::Instruction& member : proto.instructions()) {
      Instruction& instruction = instructions_.emplace_back(
          Instruction{&member, &computation, member.metadata().op_name()});
      if (instruction.op_name.empty() && !member.called_computation_ids().empty()) {
        instruction.op_name = main_op_by_computation[member.called_computation_ids(0)];
      }
      by_id_.emplace_back(static_cast<uint32_t>(member.id()), instructions_.size() - 1);
    }
    std::sort(by_id_.end() - proto.instructions_size(), by_id_.end());
    computation.instructions = absl::MakeConstSpan(instructions_).last(proto.instructions_size());
    computation_by_id_[proto.id()] = &computation;
    main_op_by_computation[proto.id()] = MainOpName(computation);
  }
  for (const xla::Schedule::Entry& entry : proto_->schedule().entries()) {
    sequence_by_computation_[entry.computation_id()] = &entry.sequence();
  }
}

const Instruction* Module::Find(absl::string_view name) const {
  std::call_once(names_once_, [this] {
    for (const Instruction& instruction : instructions_)
      by_name_[instruction.name()] = &instruction;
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

absl::InlinedVector<const Instruction*, 4> Module::OperandsOf(
    const Instruction& instruction) const {
  absl::InlinedVector<const Instruction*, 4> operands;
  for (const int64_t id : instruction.proto->operand_ids())
    operands.push_back(FindById(*instruction.computation, id));
  return operands;
}

absl::InlinedVector<const Computation*, 2> Module::CalleesOf(const Instruction& instruction) const {
  absl::InlinedVector<const Computation*, 2> callees;
  for (const int64_t id : instruction.proto->called_computation_ids()) {
    const auto found = computation_by_id_.find(id);
    callees.push_back(found == computation_by_id_.end() ? nullptr : found->second);
  }
  return callees;
}

const Instruction* Module::RootOf(const Computation& computation) const {
  return FindById(computation, computation.proto->root_id());
}

absl::Span<const Instruction* const> Module::UsersOf(const Instruction& instruction) const {
  std::call_once(users_once_, [this] {
    users_.resize(instructions_.size());
    for (const Instruction& user : instructions_) {
      for (const Instruction* operand : OperandsOf(user)) {
        if (operand == nullptr) continue;
        auto& users = users_[operand - instructions_.data()];
        if (users.empty() || users.back() != &user) users.push_back(&user);
      }
    }
  });
  return users_[&instruction - instructions_.data()];
}

absl::string_view Module::ConfigOf(const Instruction& instruction) const {
  const xla::Instruction::Payload& payload = instruction.proto->backend_config_payload();
  if (payload.has_index())
    return EntryOf(proto_->payloads(), std::min<int64_t>(payload.index(), INT_MAX) + 1);
  return payload.has_value() ? payload.value() : instruction.proto->backend_config();
}

const Computation* Module::entry() const {
  const auto found = computation_by_id_.find(proto_->entry_computation_id());
  return found == computation_by_id_.end() ? nullptr : found->second;
}

std::vector<const Instruction*> Module::ScheduleOf(const Computation& computation) const {
  std::vector<const Instruction*> order;
  const auto sequence = sequence_by_computation_.find(computation.proto->id());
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
