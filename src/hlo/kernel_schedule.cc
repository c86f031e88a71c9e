#include "hlo/kernel_schedule.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/match.h"

namespace tbforge::hlo {
class KernelSchedule::Builder {
 public:
  Builder(const Module& module, KernelSchedule& schedule) : module_(module), schedule_(schedule) {}

  void AddLoop(absl::Span<const Computation* const> parts, int32_t parent, bool is_certain,
               int depth) {
    const auto loop = static_cast<int32_t>(schedule_.loops_.size());
    schedule_.loops_.push_back({static_cast<int32_t>(schedule_.slots_.size()), 0, parent});
    for (const Computation* part : parts) AddComputation(part, loop, is_certain, depth);
    schedule_.loops_[loop].end = static_cast<int32_t>(schedule_.slots_.size());
  }

 private:
  void AddComputation(const Computation* computation, int32_t loop, bool is_certain, int depth) {
    constexpr int kMaxDepth = 100;
    if (computation == nullptr || depth > kMaxDepth || !added_.insert(computation).second) return;
    for (const Instruction* instruction : module_.ScheduleOf(*computation)) {
      const absl::string_view opcode = instruction->opcode;
      const auto callees = instruction->callees;
      if (opcode == "while") {
        // The condition is listed last, and runs first.
        AddLoop(std::vector(callees.rbegin(), callees.rend()), loop, is_certain, depth + 1);
      } else if (opcode == "call" || opcode == "async-start" || opcode == "conditional") {
        for (const Computation* callee : callees)
          AddComputation(callee, loop, is_certain && opcode != "conditional", depth + 1);
      } else if (std::optional<Slot> slot = SlotOf(*instruction)) {
        const bool launches = is_certain && !slot->may_be_copy && slot->kind != Kind::kOtherLibrary;
        schedule_.launches_before_.push_back(schedule_.launches_before_.back() +
                                             (launches ? 1 : 0));
        slot->loop = loop;
        schedule_.slots_.push_back(*std::move(slot));
      }
    }
  }

  static Kind KindOfCall(absl::string_view target) {
    if (absl::StrContains(target, "fmha") || absl::StrContains(target, "attn"))
      return Kind::kAttention;
    return absl::StartsWith(target, "__cublas$") || absl::StartsWith(target, "__cudnn$conv")
               ? Kind::kMatmul
               : Kind::kOtherLibrary;
  }

  // Collectives get no slot, since they run beside the schedule on streams of their own.
  std::optional<Slot> SlotOf(const Instruction& instruction) const {
    const absl::string_view opcode = instruction.opcode;
    Slot slot = {std::string(instruction.name)};
    if (opcode == "fusion") {
      DescribeFusion(instruction, slot);
    } else if (opcode == "custom-call") {
      slot.kind = KindOfCall(instruction.call_target);
    } else if (opcode == "copy") {
      slot.kind = Kind::kCopy;
      slot.may_be_copy = true;
    } else if (opcode == "sort" || opcode == "fft" || opcode == "cholesky" ||
               absl::StartsWith(opcode, "rng")) {
      slot.kind = Kind::kOtherLibrary;
    } else {
      return std::nullopt;
    }
    return slot;
  }

  // The fingerprint is coarser than the one by which XLA shares kernels, so it never parts two
  // fusions that XLA joins.
  void DescribeFusion(const Instruction& fusion, Slot& slot) const {
    if (absl::StrContains(fusion.details->backend_config(), "__cudnn$fusion"))
      slot.kind = Kind::kOtherLibrary;
    for (const Computation* callee : fusion.callees) {
      if (callee == nullptr) continue;
      for (const Instruction& fused : callee->instructions) {
        const xla::Shape& shape = fused.shape();
        slot.fingerprint += absl::HashOf(fused.opcode, shape.element_type(),
                                         absl::MakeConstSpan(shape.dimensions()));
        if (fused.opcode == "custom-call") slot.kind = KindOfCall(fused.call_target);
      }
    }
    slot.may_be_copy = absl::StrContains(slot.name, "dynamic_slice") ||
                       absl::StrContains(slot.name, "dynamic_update_slice");
  }

  const Module& module_;
  KernelSchedule& schedule_;
  absl::flat_hash_set<const Computation*> added_;
};

KernelSchedule::KernelSchedule(const Module& module) {
  Builder(module, *this).AddLoop({module.entry()}, kUnknown, /*is_certain=*/true, 0);
}

}  // namespace tbforge::hlo
