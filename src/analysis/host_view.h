// What the host was doing at each instant of a window of time.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "analysis/analysis.h"
#include "base/intervals.h"
#include "base/push_back.h"
#include "model/cause.h"
#include "model/spans.h"

namespace tbforge::profile {

struct HostState {
  Cause cause = Cause::kUnknown;
  // The label of the span that shows it; for compiling, an index into HostAnalysis::compilings.
  uint32_t detail = kNoDetail;
  uint32_t node = 0;  // Of the user's code.

  static constexpr uint32_t kNoDetail = UINT32_MAX;
  bool operator==(const HostState&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const HostState& state) {
    return Hash::combine(std::move(hash), uint64_t{state.detail} << 32 | state.node << 8 |
                                              static_cast<uint32_t>(state.cause));
  }
};

class HostView {
 public:
  HostView(const HostAnalysis& analysis, const Interval& window);

  // Adds the self time of an op that is no work of a device. Each track's must come in order.
  void AddOp(Cause cause, const Interval& time) {
    if (cause != Cause::kNone && time.start < time.end) Add(cause, {time, HostState::kNoDetail});
  }

  IntervalSet TimeOfCause(Cause cause);
  // When an op of the training thread stands still, though its event goes on.
  IntervalSet Interruptions();

  // Gives each instant of `time` to the most telling of all that went on then. The pieces of one
  // cause come in order of time. `queued` is where the devices only paused between queued kernels.
  using Visit = absl::FunctionRef<void(const Interval&, const HostState&)>;
  void Explain(IntervalSet time, const IntervalSet& queued, Visit visit);

 private:
  void Add(Cause cause, const Span& span) {
    std::vector<Span>& layer = layers_[static_cast<size_t>(cause)];
    if (!layer.empty() && layer.back().label == span.label && layer.back().Contains(span.start)) {
      layer.back().end = std::max(layer.back().end, span.end);
    } else {
      PushBack(layer, span);
    }
  }
  void AddMarks(size_t index);
  void AddLaunches();
  std::vector<Span>& SortedLayer(Cause cause);
  IntervalSet Take(const IntervalSet& time, Cause cause, Visit visit);
  void SplitByCode(const Interval& time, HostState state, size_t& hint, Visit visit) const;

  const HostAnalysis& analysis_;
  const Interval window_;
  std::array<std::vector<Span>, kCauseCount> layers_;  // The label of each span is its detail.
  std::vector<Span> code_;
};

}  // namespace tbforge::profile
