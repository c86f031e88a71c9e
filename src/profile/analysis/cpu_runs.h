#pragma once

#include "profile/analysis/attribution.h"
#include "profile/analysis/links.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

// JAX dispatches asynchronously on a CPU too, and leaves no link from a call to the ops that it
// starts. But the runs of "jit_f" follow the calls of "f" in order, so this pairs them and gives
// each run the candidate of its call.
void PairCpuRunsWithCalls(const Timeline& timeline, const Links& links, Attribution& attribution);

}  // namespace tbforge::profile
