// Works out which op each event stands for, whichever producer wrote the dump.

#pragma once

#include <memory>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "importers/xplane/model_names.h"
#include "importers/xplane/scan/event_key.h"
#include "importers/xplane/scan/program_shelf.h"
#include "model/timeline.h"

namespace tbforge::xplane {

// Sets the catalogue of `timeline`, with a variant for each of `keys` and those derived from them,
// and the programs. Without accelerators it also adds the CPUs that ran ops.
absl::Status CatalogueOps(std::unique_ptr<EventKeys> keys, ProgramShelf& shelf, WorkerPool& pool,
                          Timeline& timeline, Diagnostics& diagnostics);

// Whether the ops inside one of this type have events and costs of their own.
inline bool EnclosesOps(absl::string_view type) {
  return type == "while" || type == "conditional" || type == "call" || type == "megacore fusion";
}

}  // namespace tbforge::xplane
