// Mends what CUDA and HIP graphs hide: the launch of their kernels, and the op of each.

#pragma once

#include <vector>

#include "importers/xplane/scan/event_key.h"
#include "importers/xplane/scan/program_finder.h"

namespace tbforge::xplane {

// Both may append to `keys`, and change the variants of the timeline's spans to those.

// Old JAX traces no launch for a graph and names no module on its kernels. The host still has an
// event for each run of a graph, and these are paired with the runs in order.
void LinkUnlaunchedGraphs(std::vector<EventKey>& keys, Timeline& timeline,
                          Diagnostics& diagnostics);

void NameGraphKernels(const Space& space, ProgramFinder& programs, std::vector<EventKey>& keys,
                      Timeline& timeline, WorkerPool& pool, Diagnostics& diagnostics);

// Whether the kernel is in a graph, and names no instruction.
bool LacksItsOp(const EventKey& key);

}  // namespace tbforge::xplane
