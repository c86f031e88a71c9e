#pragma once

#include "xplane/analysis/attribution.h"
#include "xplane/analysis/links.h"
#include "xplane/analysis/ops.h"
#include "xplane/analysis/timeline.h"

namespace tbforge::xplane {

// JAX dispatches asynchronously on a CPU too, and leaves no link from a call to the ops that it
// starts. But the runs of "jit_f" follow the calls of "f" in order, so this pairs them and gives
// each run the root of its call.
void PairCpuRunsWithCalls(const Timeline& timeline, const OpCatalogue& catalogue,
                          const Links& links, Attribution& attribution);

}  // namespace tbforge::xplane
