#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "hlo/kernel_schedule.h"

namespace tbforge::hlo {
namespace {

// What it costs to explain a kernel in each way. Passing over an instruction costs 1.
constexpr float kMostSkipCost = 3;
constexpr float kUnexplainedCost = 2.5;
constexpr float kUnexplainedHelperCost = 0.9;
constexpr float kSecondMainKernelCost = 1.5;
constexpr float kNoMainKernelCost = 0.5;
constexpr float kTieBreak = 0.05;
// Paths that are this much dearer than the best are given up.
constexpr float kBeamMargin = 3.5;
constexpr size_t kBeamWidth = 128;

bool HasAny(absl::string_view text, std::initializer_list<absl::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](absl::string_view part) { return absl::StrContains(text, part); });
}

std::string AsKernelName(absl::string_view instruction) {
  return absl::StrReplaceAll(instruction, {{".", "_"}, {"-", "_"}});
}

absl::string_view WithoutNumber(absl::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789._") + 1);
}

}  // namespace

// A beam search for the cheapest path through the schedule that explains the kernels.
class KernelSchedule::Aligner {
 public:
  Aligner(const KernelSchedule& schedule, absl::Span<const KernelRun> kernels)
      : schedule_(schedule), slots_(schedule.slots_) {
    absl::flat_hash_map<std::string, int32_t> slot_by_name;
    for (int32_t i = 0; i < std::ssize(slots_); ++i) slot_by_name[AsKernelName(slots_[i].name)] = i;
    std::vector<bool> has_own_kernel(slots_.size());
    for (const KernelRun& run : kernels) {
      Kernel& kernel = kernels_.emplace_back(Kernel{RoleOf(run.kernel)});
      const bool is_named = !run.instruction.empty();
      const auto found = slot_by_name.find(
          AsKernelName(is_named ? run.instruction : absl::StripSuffix(run.kernel, ".kd")));
      if (found != slot_by_name.end()) {
        kernel = {
            is_named || slots_[found->second].kind != Kind::kFusion ? Role::kNamed : Role::kFusion,
            found->second};
        if (!is_named) has_own_kernel[found->second] = true;
      } else if (is_named) {
        kernel.role = Role::kForeign;
      }
    }
    ListSlots(has_own_kernel);
  }

  std::vector<int32_t> Align(absl::Span<const uint32_t> order) {
    // Deciding now and then bounds the memory of the paths.
    constexpr size_t kKernelsPerDecision = 8192;
    std::vector<int32_t> result(order.size(), kUnknown);
    size_t decided = 0;
    for (size_t i = 0; i < order.size(); ++i) {
      const Kernel& kernel = kernels_[order[i]];
      Advance(kernel);
      if (i + 1 < order.size() &&
          (i - decided < kKernelsPerDecision || kernel.role != Role::kFusion))
        continue;
      size_t at = i;
      for (int32_t step = beam_[0].last_step; step != kUnknown; step = steps_[step].before)
        result[at--] = steps_[step].slot;
      steps_.clear();
      for (Path& path : beam_) path.last_step = kUnknown;
      decided = i;
    }
    // Out of its order, a kernel still names its instruction if no other can share it.
    for (size_t i = 0; i < order.size(); ++i) {
      const Kernel& kernel = kernels_[order[i]];
      const bool is_certain = kernel.role == Role::kNamed ||
                              (kernel.role == Role::kFusion && SharersOf(kernel.slot).empty());
      if (is_certain) result[i] = kernel.slot;
    }
    return result;
  }

 private:
  enum class Role : uint8_t {
    kFusion,   // It is named after the first of the fusions that share it.
    kNamed,    // Its instruction is known.
    kForeign,  // It belongs to no slot.
    kCopy,
    kMatmul,
    kAttention,
    kPreparation,  // These two go with a library's main kernel.
    kHelper,
  };

  struct Kernel {
    Role role = Role::kHelper;
    int32_t slot = kUnknown;
  };

  struct Step {
    int32_t slot = kUnknown;
    int32_t before = kUnknown;
  };

  struct Path {
    float cost = 0;
    int32_t slot = kUnknown;  // The last that it matched.
    bool has_main_kernel = true;
    int32_t last_step = kUnknown;
    int32_t explains = kUnknown;  // The slot that it gives the current kernel.
  };

  static Role RoleOf(absl::string_view kernel) {
    const std::string name = absl::AsciiStrToLower(kernel);
    if (HasAny(name, {"nccl", "rccl"})) return Role::kForeign;
    if (HasAny(name, {"memcpy", "copybuffer"})) return Role::kCopy;
    if (HasAny(name, {"memset", "fillbuffer", "nchwtonhwc", "padding", "im2col", "2col", "init_"}))
      return Role::kPreparation;
    if (HasAny(name, {"splitkreduce", "postgsu", "convert", "nhwctonchw", "transform"}))
      return Role::kHelper;
    if (HasAny(name, {"sdpa", "fmha", "flash", "attn"})) return Role::kAttention;
    return HasAny(name, {"gemm", "gemv", "nvjet", "cijk_", "cutlass", "xmma", "conv", "fprop",
                         "dgrad", "wgrad", "winograd", "dot_kernel"})
               ? Role::kMatmul
               : Role::kHelper;
  }

  static bool IsLibrary(Kind kind) { return kind >= Kind::kMatmul; }

  void ListSlots(const std::vector<bool>& has_own_kernel) {
    for (int32_t i = 0; i < std::ssize(slots_); ++i) {
      const Kind kind = slots_[i].kind;
      if (kind == Kind::kFusion && !has_own_kernel[i]) sharers_[slots_[i].fingerprint].push_back(i);
      if (slots_[i].may_be_copy && !has_own_kernel[i]) copies_.push_back(i);
      if (!IsLibrary(kind)) continue;
      libraries_.push_back(i);
      if (kind != Kind::kAttention) matmuls_.push_back(i);
      if (kind != Kind::kMatmul) attentions_.push_back(i);
    }
  }

  absl::Span<const int32_t> SharersOf(int32_t slot) const {
    const auto found = sharers_.find(slots_[slot].fingerprint);
    return found == sharers_.end() ? absl::Span<const int32_t>() : found->second;
  }

  int32_t Launches(int32_t begin, int32_t end) const {
    return schedule_.launches_before_[end] - schedule_.launches_before_[begin];
  }

  void Offer(Path path) {
    const auto same = std::ranges::find_if(next_, [&](const Path& other) {
      return other.slot == path.slot && other.has_main_kernel == path.has_main_kernel;
    });
    if (same == next_.end()) {
      next_.push_back(path);
    } else if (path.cost < same->cost) {
      *same = path;
    }
  }

  void Enter(const Path& from, int32_t slot, int32_t skipped, const Kernel& kernel) {
    float cost = std::min(static_cast<float>(skipped), kMostSkipCost) +
                 (from.has_main_kernel ? 0 : kNoMainKernelCost);
    if (kernel.role == Role::kHelper) cost += kTieBreak;
    if (kernel.role == Role::kFusion &&
        WithoutNumber(slots_[slot].name) != WithoutNumber(slots_[kernel.slot].name))
      cost += kTieBreak;
    Offer({from.cost + cost, slot, kernel.role < Role::kPreparation, from.last_step, slot});
  }

  // Offers the nearest of `slots` ahead, and the nearest in the next turn of each enclosing loop.
  void EnterNext(const Path& from, absl::Span<const int32_t> slots, const Kernel& kernel) {
    const auto* ahead = std::ranges::upper_bound(slots, from.slot);
    if (ahead != slots.end()) Enter(from, *ahead, Launches(from.slot + 1, *ahead), kernel);
    if (from.slot == kUnknown) return;
    for (int32_t at = slots_[from.slot].loop; at != kUnknown; at = schedule_.loops_[at].parent) {
      const Loop& loop = schedule_.loops_[at];
      const auto* again = std::ranges::lower_bound(slots, loop.begin);
      if (again == slots.end() || *again > from.slot) continue;
      Enter(from, *again, Launches(from.slot + 1, loop.end) + Launches(loop.begin, *again), kernel);
    }
  }

  void Extend(const Path& from, const Kernel& kernel) {
    const auto stay = [&](float cost, bool is_main, int32_t explains) {
      Offer(
          {from.cost + cost, from.slot, from.has_main_kernel || is_main, from.last_step, explains});
    };
    const Kind kind = from.slot == kUnknown ? Kind::kCopy : slots_[from.slot].kind;
    switch (kernel.role) {
      case Role::kForeign:
        return stay(0, false, kUnknown);
      case Role::kNamed:
        if (from.slot == kernel.slot) return stay(0, true, kernel.slot);
        return EnterNext(from, {kernel.slot}, kernel);
      case Role::kFusion:
        EnterNext(from, {kernel.slot}, kernel);
        EnterNext(from, SharersOf(kernel.slot), kernel);
        return stay(kUnexplainedCost, false, kUnknown);
      case Role::kCopy:
        EnterNext(from, copies_, kernel);
        return stay(kUnexplainedHelperCost, false, kUnknown);
      case Role::kMatmul:
      case Role::kAttention: {
        const bool is_matmul = kernel.role == Role::kMatmul;
        EnterNext(from, is_matmul ? matmuls_ : attentions_, kernel);
        const bool fits = IsLibrary(kind) && kind != (is_matmul ? Kind::kAttention : Kind::kMatmul);
        if (!fits) return stay(kUnexplainedCost, false, kUnknown);
        return stay(
            from.has_main_kernel ? (kind == Kind::kMatmul ? kSecondMainKernelCost : kTieBreak) : 0,
            true, from.slot);
      }
      case Role::kPreparation:
      case Role::kHelper:
        EnterNext(from, libraries_, kernel);
        if (!IsLibrary(kind)) return stay(kUnexplainedHelperCost, false, kUnknown);
        return stay(kernel.role == Role::kPreparation && from.has_main_kernel ? kTieBreak : 0,
                    false, from.slot);
    }
  }

  void Advance(const Kernel& kernel) {
    next_.clear();
    for (const Path& path : beam_) Extend(path, kernel);
    // A profile may begin within a run, or lose kernels. Then any of the sharers may be the one.
    if (kernel.role == Role::kFusion &&
        std::ranges::min(next_, {}, &Path::cost).cost > kSecondMainKernelCost) {
      for (const int32_t slot : SharersOf(kernel.slot).subspan(0, kBeamWidth))
        Enter(beam_[0], slot, INT32_MAX, kernel);
    }
    if (next_.empty()) Offer({0, kernel.slot, true, beam_[0].last_step, kernel.slot});
    std::ranges::sort(next_, {}, [](const Path& path) {
      return std::tuple(path.cost, path.slot, path.has_main_kernel);
    });
    beam_.clear();
    for (Path path : next_) {
      path.cost -= next_[0].cost;
      if (path.cost > kBeamMargin || beam_.size() == kBeamWidth) break;
      steps_.push_back({path.explains, path.last_step});
      path.last_step = static_cast<int32_t>(steps_.size() - 1);
      beam_.push_back(path);
    }
  }

  const KernelSchedule& schedule_;
  const std::vector<Slot>& slots_;
  std::vector<Kernel> kernels_;

  // The slots that each role of kernel can stand for, in order.
  absl::flat_hash_map<uint64_t, std::vector<int32_t>> sharers_;  // Without a kernel of their name.
  std::vector<int32_t> copies_;
  std::vector<int32_t> libraries_;
  std::vector<int32_t> matmuls_;
  std::vector<int32_t> attentions_;

  std::vector<Path> beam_ = {Path()};  // The cheapest comes first.
  std::vector<Path> next_;
  std::vector<Step> steps_;
};

std::vector<int32_t> KernelSchedule::Align(absl::Span<const KernelRun> kernels,
                                           absl::Span<const uint32_t> order) const {
  return Aligner(*this, kernels).Align(order);
}

}  // namespace tbforge::hlo
