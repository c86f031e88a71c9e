// The one pass over a host's ops, a window of steps at a time. It books each instant of every step
// to one cause, and adds up the ops and devices on the way.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/analysis.h"
#include "analysis/host_view.h"
#include "analysis/ledger_rows.h"
#include "analysis/op_sums.h"
#include "base/intervals.h"
#include "base/worker_pool.h"
#include "store/numbering.h"

namespace tbforge::profile {

// The states that occur in a host's ledger, graphs and excerpts. cause_book.h names them.
using HostStates = store::Numbering<HostState>;

struct DeviceSums {
  Interval extent;
  int64_t busy_ps = 0;
  int64_t compute_ps = 0;
  int64_t unknown_op_ps = 0;
  int64_t collective_ps = 0;
  int64_t exposed_collective_ps = 0;
};

// The time that one variant of a collective took; see pb::CollectiveColumns.
struct CollectiveSums {
  int64_t exposed_ps = 0;
  int64_t async_ps = 0;
  int64_t async_exposed_ps = 0;
};

struct Swept {
  std::vector<VariantSums> variants;
  absl::flat_hash_map<uint32_t, CollectiveSums> collectives;  // By variant.
  std::vector<DeviceSums> devices;
  // By window, each sorted by step. A host without steps has all its time as step 0.
  std::vector<PackedRows> ledger;
  std::vector<int64_t> stall_by_node;  // Over the whole profile: see pb::CodeTotals.
};

Swept Sweep(const HostAnalysis& analysis, const StepOpsVisitor& visit_step, HostStates& states,
            WorkerPool& pool);

}  // namespace tbforge::profile
