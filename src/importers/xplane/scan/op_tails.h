// The event of an XLA:CPU op ends when the op is handed to the thread pool. An instant with the
// same link key marks its true end, on the thread that finished it.

#pragma once

#include <cstdint>
#include <vector>

#include "importers/xplane/model_names.h"

namespace tbforge::xplane {

struct HandedOverOp {
  PackedOps::AnySpan span;
  uint64_t key = 0;
};

struct OpEnd {
  int64_t time = 0;
  uint64_t key = 0;
};

// What one thread saw of such ops. An op whose end lies within its own event is left out.
struct PoolEvents {
  std::vector<HandedOverOp> ops;
  std::vector<OpEnd> ends;
  std::vector<int64_t> task_starts;
};

// Returns a track with a span from the end of each op's event to the end of its work. `by_track` is
// like `tracks`.
Track FindOpTails(std::vector<PoolEvents> by_track, const std::vector<Track>& tracks);

}  // namespace tbforge::xplane
