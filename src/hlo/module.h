// A program that XLA compiled: computations, each a list of instructions.
#pragma once

#include <google/protobuf/arena.h>

#include <cstdint>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {

// A program is cut off after this many instructions and computations.
inline constexpr size_t kMaxInstructions = 2'000'000;

struct Computation;

// A program has few distinct shapes, so its instructions share them.
struct SharedShape {
  const xla::Shape* proto = &xla::Shape::default_instance();
  // As the functions of hlo/shape.h give them.
  std::string text;
  uint64_t elements = 0;
  uint64_t plain_bytes = 0;
  uint64_t padded_bytes = 0;
};

struct Instruction {
  const xla::Shape& shape() const { return *shared_shape->proto; }
  // Whether it is a dot or a convolution. A library call that computes one is not.
  bool is_product() const;
  // Null if it calls none, or if a damaged program lacks it.
  const Computation* first_callee() const { return callees.empty() ? nullptr : callees.front(); }

  absl::string_view name;
  absl::string_view opcode;
  const SharedShape* shared_shape = nullptr;
  const Computation* computation = nullptr;
  // An entry is null where a damaged program lacks what it refers to.
  absl::Span<const Instruction* const> operands;
  absl::Span<const Computation* const> callees;  // A loop has its body first, then its condition.
  int64_t id = 0;
  int64_t parameter_number = 0;
  absl::string_view fusion_kind;
  absl::string_view call_target;
  // The fields of xla::Instruction that have no member here. Few instructions have any.
  const xla::Instruction* details = &xla::Instruction::default_instance();

  // These four are those of xla::Metadata.
  absl::string_view own_op_name;
  absl::string_view source_file;
  int64_t source_line = 0;
  int64_t frame_id = 0;
  // The framework's op that this instruction was compiled from. A fusion that names none has that
  // of the main instruction inside it.
  absl::string_view op_name;
};

struct Computation {
  int64_t id = 0;
  const Instruction* root = nullptr;  // Null in a damaged program.
  absl::Span<const Instruction> instructions;
};

// One call in the user's code.
struct SourceFrame {
  absl::string_view file;
  absl::string_view function;
  int64_t line = 0;
  int64_t caller_id = 0;  // 0 for the outermost frame.
};

// Everything that a Module hands out lives as long as the Module does.
class Module {
 public:
  // Reads a serialized HloProto, which must outlive the Module. Damage costs the instruction in
  // which it lies, or else all that follows it.
  explicit Module(absl::string_view hlo_proto);
  // Takes a program that was read from text. `is_damaged` says that instructions may be missing.
  explicit Module(const xla::Program& program, bool is_damaged = false);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  absl::string_view name() const { return proto_->name(); }
  // Whether instructions may be missing. Damage to the buffer assignment does not count.
  bool is_damaged() const { return is_damaged_; }

  // Whether that is because it has more than kMaxInstructions.
  bool is_too_large() const { return is_too_large_; }

  // Null if the program has none, or a damaged one.
  const xla::BufferAssignment* buffer_assignment() const;
  bool is_buffer_assignment_damaged() const { return is_buffer_assignment_damaged_; }

  // Of all computations, in the order of the program.
  absl::Span<const Instruction> instructions() const { return instructions_; }
  const Instruction* Find(absl::string_view name) const;

  // Each instruction that has this one among its operands, once. The first call indexes the whole
  // program, and may be made from any thread.
  absl::Span<const Instruction* const> UsersOf(const Instruction& instruction) const;
  // The settings of a library call, a fusion or a loop; see hlo/config.h.
  absl::string_view ConfigOf(const Instruction& instruction) const;

  // The computation that a run of the program starts in. It is null in a damaged program.
  const Computation* entry() const;
  // The instructions in the order in which they run.
  std::vector<const Instruction*> ScheduleOf(const Computation& computation) const;
  // How many devices run the program together, over all hosts.
  int64_t device_count() const;

  // Frames are numbered from 1 to frame_count().
  int64_t frame_count() const { return proto_->frame_index().frames_size(); }
  SourceFrame Frame(int64_t id) const;

 private:
  class Reader;

  void Read(absl::string_view hlo_proto);
  const Instruction* FindById(const Computation& computation, int64_t id) const;

  google::protobuf::Arena arena_;
  std::string from_text_;
  xla::Program* program_;
  xla::Module* proto_;  // Without its computations.
  bool is_damaged_ = false;
  bool is_too_large_ = false;
  bool is_buffer_assignment_damaged_ = false;
  absl::node_hash_map<absl::string_view, SharedShape> shapes_;  // By their serialized form.
  // What the instructions' spans view.
  std::vector<const Instruction*> operands_;
  std::vector<const Computation*> callees_;
  std::vector<Instruction> instructions_;
  std::vector<Computation> computations_;
  // The low half of each id, and its instruction. Those of a computation lie as in instructions_,
  // but sorted.
  std::vector<std::pair<uint32_t, uint32_t>> by_id_;
  absl::flat_hash_map<int64_t, const Computation*> computation_by_id_;
  absl::flat_hash_map<int64_t, const xla::Schedule::Sequence*> sequence_by_computation_;
  mutable std::once_flag names_once_;
  mutable absl::flat_hash_map<absl::string_view, const Instruction*> by_name_;
  mutable std::once_flag users_once_;
  mutable std::vector<absl::InlinedVector<const Instruction*, 2>> users_;  // As instructions_.
};

}  // namespace tbforge::hlo
