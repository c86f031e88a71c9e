// Finds what in one run stands for what in another: sources, and the ops within them.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "compare/op_list.h"
#include "report/report.h"

namespace tbforge::compare {

struct SourcePair {
  const Report* base = nullptr;  // Null if the baseline has no source of this kind.
  const Report* next = nullptr;
};

// One pair for each of `next` that could be read. Sources of a kind pair up in order if both sides
// have equally many. Otherwise a source takes the latest with its name, or else the latest from
// the same training step, or else the latest of all.
std::vector<SourcePair> PairSources(absl::Span<const Report> base, absl::Span<const Report> next);

// At most one of the two is null.
struct OpPair {
  const OpTiming* base = nullptr;
  const OpTiming* next = nullptr;
};

// Every op appears in one pair. XLA numbers its ops afresh whenever a program changes, so that
// "fusion.3" may now be "fusion.4" and the new "fusion.3" a stranger: such ops are matched by what
// they were compiled from, and then by their time.
std::vector<OpPair> PairOps(absl::Span<const OpTiming> base, absl::Span<const OpTiming> next,
                            WorkerPool& pool);

}  // namespace tbforge::compare
