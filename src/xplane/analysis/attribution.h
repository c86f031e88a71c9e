// Says which root each op belongs to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/worker_pool.h"
#include "xplane/analysis/links.h"
#include "xplane/analysis/ops.h"
#include "xplane/analysis/roots.h"
#include "xplane/analysis/timeline.h"

namespace tbforge::xplane {

// Ops that follow each other on a track and share a root.
struct Stretch {
  Interval extent;
  int64_t op_count = 0;
  int64_t busy_ps = 0;
  int64_t skew_ps = 0;  // From the track's clock to the host's.
  int64_t xla_run = 0;  // For XLA:CPU ops in a dump without accelerators, their run id.
  uint32_t first_site = 0;
  int32_t root = kNoRoot;
  bool is_background = false;  // It ran during the root, but not on its behalf.
};

struct Attribution {
  Roots roots;
  std::vector<std::vector<Stretch>> by_track;  // Between them, all of each track's ops in order.
  // When XLA:CPU was running a program. Its matrix products go on in a thread pool after their
  // events have ended, so the ops alone would make it look idle.
  IntervalSet cpu_runs;
};

// Only the last stage needs to know the ops, so they can be catalogued during the first.
class Attributor {
 public:
  Attributor(const Timeline& timeline, WorkerPool& pool);

  Attribution Finish(const OpCatalogue& catalogue);

 private:
  void FollowLinks(Roots roots, WorkerPool& pool);

  const Timeline& timeline_;
  Attribution result_;
  std::optional<Links> links_;  // Views the roots in `result_`.
};

}  // namespace tbforge::xplane
