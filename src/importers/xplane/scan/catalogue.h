// Works out which op each event stands for, whichever producer wrote the dump.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/model_names.h"
#include "importers/xplane/scan/event_key.h"

namespace tbforge::xplane {

// Sets the catalogue of `timeline`, with a variant for each of `keys` and those derived from them,
// and the programs.
void CatalogueOps(const Space& space, std::vector<EventKey> keys, WorkerPool& pool,
                  Timeline& timeline, Diagnostics& diagnostics);

}  // namespace tbforge::xplane
