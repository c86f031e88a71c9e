// Reads the instructions of a serialized program in place. Protobuf's parser would make some ten
// objects for each, and take four times as long.

#include <algorithm>
#include <climits>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "base/wire.h"
#include "hlo/module.h"
#include "hlo/shape.h"

namespace tbforge::hlo {
namespace {

bool Parse(absl::string_view bytes, google::protobuf::MessageLite& message) {
  return bytes.size() <= INT_MAX &&
         message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

// How well an instruction stands for the fusion around it.
int Weight(const Instruction& instruction) {
  if (instruction.op_name.empty() || instruction.opcode == "parameter") return 0;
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

// Whether a field goes to Instruction::details.
bool IsDetail(uint32_t number) {
  using Proto = xla::Instruction;
  switch (number) {
    case Proto::kWindowFieldNumber:
    case Proto::kConvolutionFieldNumber:
    case Proto::kDotFieldNumber:
    case Proto::kFftLengthsFieldNumber:
    case Proto::kBackendConfigFieldNumber:
    case Proto::kFeatureGroupsFieldNumber:
    case Proto::kPrecisionFieldNumber:
    case Proto::kBatchGroupsFieldNumber:
    case Proto::kRaggedDotFieldNumber:
    case Proto::kBackendConfigPayloadFieldNumber:
    case Proto::kGroupsFieldNumber:
    case Proto::kGroupListFieldNumber:
    case Proto::kIotaGroupsFieldNumber:
    case Proto::kMeshGroupsFieldNumber:
      return true;
    default:
      return false;
  }
}

// Takes a repeated number, packed or not. False if it is damaged.
bool AppendIds(const WireField& field, std::vector<int64_t>& ids) {
  if (static_cast<WireType>(field.tag & 7) == WireType::kVarint) {
    ids.push_back(field.int64());
    return true;
  }
  WireCursor cursor(field.bytes());
  for (uint64_t id = 0; cursor.NextVarint(id);) ids.push_back(static_cast<int64_t>(id));
  return cursor.ok();
}

bool ReadMetadata(absl::string_view message, Instruction& instruction) {
  using Proto = xla::Metadata;
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(Proto::kOpNameFieldNumber)) instruction.own_op_name = field.bytes();
    if (field.tag == BytesTag(Proto::kSourceFileFieldNumber))
      instruction.source_file = field.bytes();
    if (field.tag == VarintTag(Proto::kSourceLineFieldNumber))
      instruction.source_line = field.int64();
    if (field.tag == VarintTag(Proto::kFrameIdFieldNumber)) instruction.frame_id = field.int64();
  }
  return cursor.ok();
}

}  // namespace

class Module::Reader {
 public:
  explicit Reader(Module& module) : module_(module) {}

  // The outer messages are walked field by field, so that one damaged instruction spares the
  // others.
  void ReadModule(absl::string_view message) {
    using Proto = xla::Module;
    Proto& proto = *module_.proto_;
    WireCursor cursor(message);
    for (WireField field; cursor.Next(field);) {
      if (field.tag == BytesTag(Proto::kComputationsFieldNumber)) {
        if (HasRoom()) ListInstructions(field.bytes());
      } else if (field.tag == BytesTag(Proto::kNameFieldNumber)) {
        proto.set_name(std::string(field.bytes()));
      } else if (field.tag == BytesTag(Proto::kPayloadsFieldNumber)) {
        proto.add_payloads(std::string(field.bytes()));
      } else if (field.tag == BytesTag(Proto::kFrameIndexFieldNumber)) {
        Check(Parse(field.bytes(), *proto.mutable_frame_index()));
      } else if (field.tag == VarintTag(Proto::kEntryComputationIdFieldNumber)) {
        proto.set_entry_computation_id(field.int64());
      } else if (field.tag == BytesTag(Proto::kScheduleFieldNumber)) {
        Check(Parse(field.bytes(), *proto.mutable_schedule()));
      } else if (field.tag == BytesTag(Proto::kDeviceAssignmentFieldNumber)) {
        Check(Parse(field.bytes(), *proto.mutable_device_assignment()));
      }
    }
    Check(cursor.ok() && !message.empty() && !module_.is_too_large_);
    for (const xla::Schedule::Entry& entry : proto.schedule().entries())
      module_.sequence_by_computation_[entry.computation_id()] = &entry.sequence();
    ReadInstructions();
    Link();
  }

 private:
  struct ListedComputation {
    int64_t id = 0;
    int64_t root_id = 0;
    size_t end = 0;  // Of its instructions.
  };

  void Check(bool is_whole) { module_.is_damaged_ |= !is_whole; }

  bool HasRoom() {
    module_.is_too_large_ = messages_.size() + listed_.size() >= kMaxInstructions;
    return !module_.is_too_large_;
  }

  void ListInstructions(absl::string_view message) {
    using Proto = xla::Computation;
    ListedComputation& listed = listed_.emplace_back();
    WireCursor cursor(message);
    for (WireField field; cursor.Next(field);) {
      if (field.tag == BytesTag(Proto::kInstructionsFieldNumber) && HasRoom())
        messages_.push_back(field.bytes());
      if (field.tag == VarintTag(Proto::kIdFieldNumber)) listed.id = field.int64();
      if (field.tag == VarintTag(Proto::kRootIdFieldNumber)) listed.root_id = field.int64();
    }
    listed.end = messages_.size();
    Check(cursor.ok());
  }

  void ReadInstructions() {
    std::vector<Instruction>& all = module_.instructions_;
    // Pointers into both lists must stay valid.
    all.reserve(messages_.size());
    module_.computations_.reserve(listed_.size());
    module_.by_id_.reserve(messages_.size());
    module_.computation_by_id_.reserve(listed_.size());
    id_ends_.reserve(messages_.size());
    for (const ListedComputation& listed : listed_) {
      Computation& computation = module_.computations_.emplace_back(Computation{listed.id});
      const size_t first = all.size();
      for (size_t i = first; i < listed.end; ++i) {
        Instruction& instruction = all.emplace_back();
        instruction.computation = &computation;
        ReadInstruction(messages_[i], instruction);
        id_ends_.emplace_back(operand_ids_.size(), callee_ids_.size());
        module_.by_id_.emplace_back(static_cast<uint32_t>(instruction.id), i);
      }
      std::sort(module_.by_id_.begin() + static_cast<ptrdiff_t>(first), module_.by_id_.end());
      computation.instructions = absl::MakeConstSpan(all).subspan(first);
      computation.root = module_.FindById(computation, listed.root_id);
      module_.computation_by_id_[listed.id] = &computation;
    }
  }

  void ReadInstruction(absl::string_view message, Instruction& instruction) {
    using Proto = xla::Instruction;
    absl::string_view shape;
    details_.clear();
    WireCursor cursor(message);
    const char* start = cursor.position();
    for (WireField field; cursor.Next(field); start = cursor.position()) {
      switch (field.tag) {
        case BytesTag(Proto::kNameFieldNumber):
          instruction.name = field.bytes();
          break;
        case BytesTag(Proto::kOpcodeFieldNumber):
          instruction.opcode = field.bytes();
          break;
        case BytesTag(Proto::kShapeFieldNumber):
          shape = field.bytes();
          break;
        case BytesTag(Proto::kMetadataFieldNumber):
          Check(ReadMetadata(field.bytes(), instruction));
          break;
        case VarintTag(Proto::kParameterNumberFieldNumber):
          instruction.parameter_number = field.int64();
          break;
        case BytesTag(Proto::kFusionKindFieldNumber):
          instruction.fusion_kind = field.bytes();
          break;
        case BytesTag(Proto::kCallTargetFieldNumber):
          instruction.call_target = field.bytes();
          break;
        case VarintTag(Proto::kIdFieldNumber):
          instruction.id = field.int64();
          break;
        case VarintTag(Proto::kOperandIdsFieldNumber):
        case BytesTag(Proto::kOperandIdsFieldNumber):
          Check(AppendIds(field, operand_ids_));
          break;
        case VarintTag(Proto::kCalledComputationIdsFieldNumber):
        case BytesTag(Proto::kCalledComputationIdsFieldNumber):
          Check(AppendIds(field, callee_ids_));
          break;
        default:
          if (IsDetail(field.tag >> 3)) details_.append(start, cursor.position() - start);
      }
    }
    Check(cursor.ok());
    instruction.shared_shape = &ShareShape(shape);
    if (details_.empty()) return;
    Proto* details = Proto::default_instance().New(&module_.arena_);
    Check(Parse(details_, *details));
    instruction.details = details;
  }

  const SharedShape& ShareShape(absl::string_view message) {
    const auto [known, is_new] = module_.shapes_.try_emplace(message);
    if (!is_new) return known->second;
    xla::Shape* shape = xla::Shape::default_instance().New(&module_.arena_);
    Check(Parse(message, *shape));
    return known->second = {shape, ShapeText(*shape), ElementCount(*shape), PlainBytes(*shape),
                            PaddedBytes(*shape)};
  }

  void Link() {
    module_.operands_.resize(operand_ids_.size());
    module_.callees_.resize(callee_ids_.size());
    size_t operand = 0;
    size_t callee = 0;
    auto ends = id_ends_.begin();
    // A computation follows those that it calls, so their instructions have their names by then.
    absl::flat_hash_map<const Computation*, absl::string_view> main_ops;
    for (Instruction& instruction : module_.instructions_) {
      const auto [operand_end, callee_end] = *ends++;
      instruction.operands = {module_.operands_.data() + operand, operand_end - operand};
      instruction.callees = {module_.callees_.data() + callee, callee_end - callee};
      for (; operand < operand_end; ++operand)
        module_.operands_[operand] =
            module_.FindById(*instruction.computation, operand_ids_[operand]);
      for (; callee < callee_end; ++callee) {
        const auto found = module_.computation_by_id_.find(callee_ids_[callee]);
        if (found != module_.computation_by_id_.end()) module_.callees_[callee] = found->second;
      }
      instruction.op_name = instruction.own_op_name;
      const Computation* called = instruction.first_callee();
      if (!instruction.op_name.empty() || called == nullptr) continue;
      const auto [main_op, is_new] = main_ops.try_emplace(called);
      if (is_new) main_op->second = MainOpName(*called);
      instruction.op_name = main_op->second;
    }
  }

  Module& module_;
  std::vector<ListedComputation> listed_;
  std::vector<absl::string_view> messages_;  // Of the instructions.
  std::vector<int64_t> operand_ids_;
  std::vector<int64_t> callee_ids_;
  std::vector<std::pair<size_t, size_t>> id_ends_;  // By instruction, in those two lists.
  std::string details_;
};

void Module::Read(absl::string_view hlo_proto) {
  WireCursor cursor(hlo_proto);
  bool has_module = false;
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(xla::Program::kModuleFieldNumber) && !has_module) {
      has_module = true;
      Reader(*this).ReadModule(field.bytes());
    } else if (field.tag == BytesTag(xla::Program::kBufferAssignmentFieldNumber)) {
      is_buffer_assignment_damaged_ |=
          !Parse(field.bytes(), *program_->mutable_buffer_assignment());
    }
  }
  is_damaged_ |= !has_module;
  is_buffer_assignment_damaged_ |= !cursor.ok() && !program_->has_buffer_assignment();
}

}  // namespace tbforge::hlo
