// Writes the sums of the variants, and what their runs cost, into the store.

#pragma once

#include "analysis/sweep.h"
#include "base/worker_pool.h"
#include "model/ops.h"
#include "model/timeline.h"
#include "proto/op_store.pb.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

// Fills the columns of the ops, products and collectives.
void StoreOps(const OpCatalogue& catalogue, const Swept& swept, WorkerPool& pool);
// Adds the programs that ran.
void StorePrograms(const Timeline& timeline, const Swept& swept, WorkerPool& pool,
                   pb::ProfilePartial& partial);

// A row for each variant, yet to be consolidated. It needs no more of the ops than their names.
pb::KernelColumns ListKernels(const OpCatalogue& catalogue, const Swept& swept);

}  // namespace tbforge::profile
