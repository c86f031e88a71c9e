// Traces each op back to the step candidate on whose behalf it ran.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "base/worker_pool.h"
#include "profile/analysis/step_candidates.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

// Ops that follow each other on a track and share a candidate.
struct OpSequence {
  Interval extent;
  int64_t op_count = 0;
  int64_t busy_ps = 0;
  int64_t clock_offset_ps = 0;  // From the track's clock to the host's.
  int64_t program_run_id = 0;   // The run of an XLA:CPU program, if that is known.
  int32_t device = kHost;       // An index into Steps::work, if the ops are a device's work.
  uint32_t first_variant = 0;
  int32_t candidate = kNoCandidate;
  bool has_backward_op = false;
  bool is_background = false;  // It ran during the candidate, but not on its behalf.
};

// A track can have millions, and a vector would hold them twice while it grows.
using OpSequences = std::deque<OpSequence>;

struct Attribution {
  StepCandidates candidates;
  std::vector<OpSequences> by_track;  // Between them, all of each track's ops in order.
  // When XLA:CPU was running a program. Its matrix products go on in a thread pool after their
  // events have ended, so the ops alone would make it look idle.
  IntervalSet cpu_runs;
};

Attribution AttributeOps(const Timeline& timeline, WorkerPool& pool);

}  // namespace tbforge::profile
