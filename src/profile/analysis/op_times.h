// Adds up the time of ops: in all, by step, and by what it was spent on.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/numeric/int128.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "base/worker_pool.h"
#include "profile/analysis/attribution.h"
#include "profile/analysis/steps.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

struct VariantTimes {
  int64_t events = 0;
  int64_t runs = 0;  // A run of a GPU op may take several kernels; it counts at the first.
  int64_t total_ps = 0;
  int64_t self_ps = 0;
  int64_t min_ps = INT64_MAX;
  int64_t max_ps = 0;
  int64_t aside_runs = 0;  // These two are the parts for which Steps::IsAside holds.
  int64_t aside_ps = 0;
  int64_t step_runs = 0;  // Those in the steps that count.
};

// The time that one variant of a collective took.
struct CollectiveTimes {
  int64_t exposed_ps = 0;  // The part of its self time in which its device computed nothing.
  // From its start to its end, where a TPU records that beside the ops.
  int64_t async_ps = 0;
  int64_t async_exposed_ps = 0;
};

// When each activity went on.
class Activities {
 public:
  IntervalSet& operator[](Activity activity) { return sets_[static_cast<size_t>(activity)]; }
  const IntervalSet& operator[](Activity activity) const {
    return sets_[static_cast<size_t>(activity)];
  }

 private:
  std::array<IntervalSet, kActivityCount> sets_;
};

// An op's self time in some part of a step.
struct OpShare {
  uint32_t op = 0;
  uint32_t runs = 0;
  int64_t self_ps = 0;
};

struct StepPart {
  int32_t step = kNoStep;
  absl::Span<const OpShare> shares;
};

struct OpTimes {
  std::vector<VariantTimes> variants;                          // Like OpCatalogue::variants.
  absl::flat_hash_map<uint32_t, CollectiveTimes> collectives;  // By variant.
  Activities host;
  std::vector<Activities> devices;   // Like Steps::work.
  std::vector<StepPart> step_parts;  // By step; one step has several, as threads do.
  Pieces<OpShare> shares;            // What those view.
};

// Empties the tracks' ops and launches as it goes, so that its results can take their memory.
OpTimes TimeOps(Timeline& timeline, const Attribution& attribution, const Steps& steps,
                WorkerPool& pool);

// Sums over the steps that count of an op's self time per step, from which its mean and variance
// follow.
struct OpSpread {
  int64_t runs = 0;
  int64_t sum_ps = 0;
  absl::uint128 sum_ns_squared = 0;
};
std::vector<OpSpread> SpreadOverSteps(const OpTimes& times, const Steps& steps, size_t op_count,
                                      WorkerPool& pool);

}  // namespace tbforge::profile
