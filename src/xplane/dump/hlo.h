// The compiled XLA programs that a dump carries in its /host:metadata plane, read in place.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "xplane/dump/space.h"

namespace tbforge::xplane {

struct HloProgram {
  absl::string_view module_name;
  absl::string_view proto;  // A serialized HloProto; empty if the dump has only the name.
};

// By program id. Most never run during a profile, so none is parsed here.
absl::flat_hash_map<uint64_t, HloProgram> FindHloPrograms(const Space& space);

struct HloInstruction {
  absl::string_view message;  // The HloInstructionProto, for those who need more of it.
  absl::string_view name;
  absl::string_view opcode;
  // The framework op that it was compiled from: "jit(step)/jvp(head)/dot_general". A fusion that
  // names none takes that of the main instruction inside it.
  absl::string_view op_name;
};

class HloModule {
 public:
  // Keeps what precedes any damage.
  explicit HloModule(absl::string_view hlo_proto);

  const HloInstruction* Find(absl::string_view name) const;
  const std::vector<HloInstruction>& instructions() const { return instructions_; }
  absl::string_view message() const { return message_; }  // The HloModuleProto.
  bool is_damaged() const { return is_damaged_; }

 private:
  void ReadComputation(absl::string_view message);

  absl::string_view message_;
  std::vector<HloInstruction> instructions_;
  absl::flat_hash_map<absl::string_view, size_t> index_by_name_;
  absl::flat_hash_map<uint64_t, absl::string_view> main_op_by_computation_;
  bool is_damaged_ = false;
};

}  // namespace tbforge::xplane
