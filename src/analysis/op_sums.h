// Adds up the time of ops: in all, and step by step.

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/types/span.h"
#include "analysis/analysis.h"
#include "analysis/attribution.h"
#include "analysis/candidates.h"
#include "analysis/op_runs.h"
#include "analysis/steps.h"
#include "base/intervals.h"
#include "base/push_back.h"
#include "model/ops.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "report/format.h"

namespace tbforge::profile {

struct VariantSums {
  int64_t events = 0;
  int64_t runs = 0;  // A run of an op may take several kernels; it counts at one of them.
  int64_t total_ps = 0;
  int64_t self_ps = 0;
  int64_t min_ps = INT64_MAX;
  int64_t max_ps = 0;
  int64_t other_runs = 0;  // These two are the parts for which Steps::IsOtherWork holds.
  int64_t other_ps = 0;
  int64_t step_runs = 0;  // Those in the steady steps.

  VariantSums& operator+=(const VariantSums& other);
};

// An op's self time in one step.
struct OpShare {
  uint32_t op = 0;
  uint32_t runs = 0;
  int64_t self_ps = 0;
};

// Is told of each step once, with each of its ops once. The calls come one at a time, in any order.
using StepOpsVisitor = std::function<void(int32_t step, absl::Span<const OpShare> shares)>;

// The sums of all threads.
class OpSums {
 public:
  OpSums(const HostAnalysis& analysis, StepOpsVisitor visit_step);

  // Visits the steps whose ops lay in several windows.
  void Finish();

  std::vector<VariantSums> variants;

 private:
  friend class OpSummer;

  const HostAnalysis& analysis_;
  const StepOpsVisitor visit_step_;
  struct UnfinishedStep {
    std::vector<OpShare> shares;  // An op may have several.
    int64_t summed_ps = 0;        // How much of the time from its first op to its last.
  };
  void FinishStep(int32_t step, std::vector<OpShare> shares);

  std::mutex mutex_;
  std::map<int32_t, UnfinishedStep> unfinished_steps_;
  std::vector<uint32_t> op_places_;
};

// One thread's part in them.
class OpSummer {
 public:
  OpSummer() = default;
  explicit OpSummer(OpSums& sums) : sums_(&sums) {}

  void StartWindow(const Interval& window);
  void StartTrack(const Track& track);
  // Takes an op from just before the window, whose run may go on in it.
  void Recall(const Span& op, const OpSequence& sequence);
  void AddEvent(const Span& op, const OpSequence& sequence);
  void AddSelf(uint32_t variant, const OpSequence& sequence, int64_t ps);
  void FinishWindow();
  // Passes on the sums of the variants. It must follow the last window.
  void Flush();

 private:
  // The ops of one step that followed each other on one track.
  struct Part {
    int32_t step;
    uint32_t begin;
    uint32_t end;
  };

  // So many stay in the cache. A thread's memory does not grow with the ops of the model.
  static constexpr size_t kMostTouched = 1 << 15;

  void Enter(int32_t candidate) {
    if (candidate != candidate_) [[unlikely]]
      Switch(candidate);
  }
  void Switch(int32_t candidate);
  void Touch(uint32_t variant);
  VariantSums& SumsOf(uint32_t variant);
  OpShare& ShareOf(uint32_t op, size_t part_begin);

  absl::Span<const OpShare> JoinParts(absl::Span<const Part> parts);

  OpSums* sums_ = nullptr;
  Interval window_;
  const Track* track_ = nullptr;

  // Those of the last op.
  int32_t candidate_ = kNoCandidate;
  int32_t step_ = kNoStep;
  bool is_steady_ = false;
  bool is_other_work_ = false;
  OpRuns runs_;

  // Each place is an index into the list below it. It is valid only if that entry points back.
  std::vector<uint32_t> variant_places_;
  std::vector<std::pair<uint32_t, VariantSums>> touched_variants_;
  std::vector<uint32_t> op_places_;
  std::vector<OpShare> shares_;
  std::vector<Part> parts_;
};

// These run for each op.

ABSL_ATTRIBUTE_ALWAYS_INLINE inline VariantSums& OpSummer::SumsOf(uint32_t variant) {
  const uint32_t& place = variant_places_[variant];
  if (place >= touched_variants_.size() || touched_variants_[place].first != variant) [[unlikely]]
    Touch(variant);
  return touched_variants_[place].second;
}

ABSL_ATTRIBUTE_ALWAYS_INLINE inline OpShare& OpSummer::ShareOf(uint32_t op, size_t part_begin) {
  uint32_t& place = op_places_[op];
  if (place < part_begin || place >= shares_.size() || shares_[place].op != op) {
    place = static_cast<uint32_t>(shares_.size());
    PushBack(shares_, OpShare{op});
  }
  return shares_[place];
}

ABSL_ATTRIBUTE_ALWAYS_INLINE inline void OpSummer::AddEvent(const Span& op,
                                                            const OpSequence& sequence) {
  if (op.start < window_.start) return;
  VariantSums& sums = SumsOf(op.label);
  sums.total_ps += op.length();
  if (track_->role == Track::kTails) return;
  ++sums.events;
  sums.min_ps = std::min(sums.min_ps, op.length());
  sums.max_ps = std::max(sums.max_ps, op.length());
  Enter(sequence.candidate);
  const OpVariant& variant = sums_->analysis_.timeline.VariantOf(op);
  if (!runs_.Starts(sums_->analysis_.timeline.catalogue, op.label, candidate_, step_)) return;
  ++sums.runs;
  if (is_other_work_) ++sums.other_runs;
  if (is_steady_) ++sums.step_runs;
  if (step_ != kNoStep && !variant.is_compiling) ++ShareOf(variant.op, parts_.back().begin).runs;
}

ABSL_ATTRIBUTE_ALWAYS_INLINE inline void OpSummer::AddSelf(uint32_t variant,
                                                           const OpSequence& sequence, int64_t ps) {
  Enter(sequence.candidate);
  VariantSums& sums = SumsOf(variant);
  sums.self_ps += ps;
  if (is_other_work_) sums.other_ps += ps;
  const OpVariant& facts = sums_->analysis_.timeline.catalogue.variants[variant];
  if (step_ != kNoStep && !facts.is_compiling) ShareOf(facts.op, parts_.back().begin).self_ps += ps;
}

}  // namespace tbforge::profile
