#pragma once

#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "model/ops.h"

namespace tbforge::profile {

// Finds where each run of an op begins among the kernels of one track.
class OpRuns {
 public:
  void StartTrack() {
    last_variant_ = kNoVariant;
    if (!open_.empty()) open_.clear();
  }

  // It must be told of every kernel, in order.
  bool Starts(const OpCatalogue& catalogue, uint32_t label, int32_t candidate, int32_t step) {
    const OpVariant& variant = catalogue.variants[label];
    const uint32_t last = std::exchange(last_variant_, label);
    const bool has_new_candidate = std::exchange(last_candidate_, candidate) != candidate;
    if (variant.start == OpVariant::kAlways || variant.start == OpVariant::kNever)
      return variant.start == OpVariant::kAlways;
    if (variant.is_only_one)
      return last != label || has_new_candidate || variant.start == OpVariant::kAtEachRepeat;
    bool starts = false;
    if (last != kNoVariant && catalogue.variants[last].op == variant.op) {
      starts = has_new_candidate || (last == label && variant.start == OpVariant::kAtEachRepeat);
    } else {
      // Kernels launched by other threads may cut into a run.
      const auto open = open_.find(variant.op);
      starts =
          open == open_.end() || open->second.first_variant == label || open->second.step != step;
    }
    if (starts) open_[variant.op] = {label, step};
    return starts;
  }

 private:
  static constexpr uint32_t kNoVariant = UINT32_MAX;

  struct OpenRun {
    uint32_t first_variant;
    int32_t step;
  };

  uint32_t last_variant_ = kNoVariant;
  int32_t last_candidate_ = 0;
  absl::flat_hash_map<uint32_t, OpenRun> open_;  // By op, for those that have several kernels.
};

}  // namespace tbforge::profile
