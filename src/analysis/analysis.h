// Relates the events of one host's timeline to each other:
//
//   candidates -> links -> each op's candidate -> steps -> the user's code
//
// The ledger, the graphs for the replay and the timeline's excerpts are all read off the result.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/attribution.h"
#include "analysis/compilations.h"
#include "analysis/steps.h"
#include "analysis/user_code.h"
#include "base/diagnostics.h"
#include "base/intervals.h"
#include "base/worker_pool.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "report/trace.h"

namespace tbforge::profile {

struct HostAnalysis {
  // Without its ops, a profile cannot tell work from rest.
  bool KnowsWhenDevicesRest() const { return has_work && !timeline.host.has_untraced_gpu(); }

  // Calls visit(op, sequence) for each op of a track that starts in `window` or reaches into it.
  void ForEachOp(size_t track, const Interval& window, auto visit) const {
    const std::vector<OpSequence>& sequences = attribution.by_track[track];
    auto sequence = sequences.begin();
    timeline.tracks[track].ops.ForEachIn(window, [&](const Span& op, size_t index) {
      if (index >= sequence->end) ++sequence;
      if (index >= sequence->end)
        sequence = std::ranges::upper_bound(sequence, sequences.end(), index, {}, &OpSequence::end);
      visit(op, *sequence);
    });
  }

  // The same, and calls on_self(op, sequence, time) for each piece of an op's self time in
  // `window`.
  void ForEachSelfTime(size_t track, const Interval& window, auto visit, auto on_self) const {
    // Whole words, which stay in registers. GCC puts smaller members together in memory, and
    // stalls.
    struct Open {
      uint64_t variant;
      const OpSequence* sequence;
    };
    const auto on_piece = [&](const Open& op, const Interval& time) {
      on_self(static_cast<uint32_t>(op.variant), *op.sequence, time);
    };
    SelfTimeSweep<Open, decltype(on_piece)> sweep(on_piece);
    const bool nests = timeline.tracks[track].role == Track::kNested;
    ForEachOp(track, window, [&](const Span& op, const OpSequence& sequence) {
      if (nests) sweep.Add(op.Within(window), {op.label, &sequence});
      visit(op, sequence);
      if (!nests) on_self(op.label, sequence, op.Within(window));
    });
    sweep.Finish();
  }

  Timeline timeline;
  Attribution attribution;
  Steps steps;
  std::optional<size_t> training_thread;
  std::vector<Compiling> compilings;
  UserCode code;
  bool has_work = false;
};

// One stage leaves holes in the heap that are too small for the next.
void ReturnFreeHeapIfLarge(const Timeline& timeline);

HostAnalysis AnalyzeHost(Timeline recorded, WorkerPool& pool, Diagnostics& diagnostics);

// The stretches of time that the steps in `range` cover, in order and apart from each other. There
// can be several, since step numbers start again with each epoch. InvalidArgument if there is none.
absl::StatusOr<std::vector<Interval>> WindowsOfSteps(const Steps& steps,
                                                     const trace::StepRange& range);

}  // namespace tbforge::profile
