// JAX dispatches asynchronously on a CPU too, and leaves no link from a call to the ops that it
// starts. But the runs of "jit_f" follow the calls of "f" in order, so they can be paired.

#pragma once

#include <cstdint>
#include <vector>

#include "base/intervals.h"
#include "base/worker_pool.h"
#include "importers/xplane/model_names.h"
#include "model/timeline.h"

namespace tbforge::xplane {

// Ops that follow each other on a thread, in one run of a program.
struct RunPart : Interval {
  int64_t run_id = 0;
  uint32_t variant = 0;  // Of the first.
};

// Adds an op to the parts of its thread. An id may be given out again, so a pause ends a part.
inline void AddToRun(const RunPart& op, std::vector<RunPart>& parts) {
  constexpr int64_t kLongPausePs = 1'000'000'000;
  if (parts.empty() || parts.back().run_id != op.run_id ||
      op.start - parts.back().end > kLongPausePs)
    parts.push_back(op);
  parts.back().Cover(op);
}

// Links each run to its call, and marks the time that it took. `by_track` is like the tracks.
void LinkCpuRuns(std::vector<std::vector<RunPart>> by_track, WorkerPool& pool, Timeline& timeline);

}  // namespace tbforge::xplane
