// A kernel inside a CUDA or HIP graph does not say which instruction it ran. This works that out
// from the kernels' names and order. docs/xplane.md gives the rules to users.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hlo/module.h"

namespace tbforge::hlo {

// A kernel that a GPU ran for one program.
struct KernelRun {
  absl::string_view kernel;
  absl::string_view instruction;  // Empty if the profile does not name it.
};

class KernelSchedule {
 public:
  static constexpr int32_t kUnknown = -1;

  KernelSchedule() = default;
  explicit KernelSchedule(const Module& module);

  // For each entry of `order`, which indexes `kernels` in the order in which one device ran them,
  // returns the slot of its instruction or kUnknown.
  std::vector<int32_t> Align(absl::Span<const KernelRun> kernels,
                             absl::Span<const uint32_t> order) const;

  const std::string& InstructionAt(int32_t slot) const { return slots_[slot].name; }

 private:
  class Aligner;

  enum class Kind : uint8_t { kFusion, kCopy, kMatmul, kAttention, kOtherLibrary };

  // An instruction that may launch kernels. Slots lie in the order of the schedule, and the body of
  // a loop appears once.
  struct Slot {
    std::string name;
    Kind kind = Kind::kFusion;
    bool may_be_copy = false;  // XLA may run it as a plain copy of memory.
    uint64_t fingerprint = 0;  // Fusions that can share a kernel have the same.
    int32_t loop = 0;          // The innermost one around it.
  };

  struct Loop {
    int32_t begin = 0;
    int32_t end = 0;
    int32_t parent = kUnknown;
  };

  class Builder;

  std::vector<Slot> slots_;
  std::vector<Loop> loops_;  // The first is the whole program, which also runs again and again.
  std::vector<int32_t> launches_before_ = {0};  // Of the slots that always launch a kernel.
};

}  // namespace tbforge::hlo
