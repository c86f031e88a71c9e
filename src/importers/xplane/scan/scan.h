// The one pass over a dump's events. It runs in parallel, and releases their pages behind it.

#pragma once

#include <memory>
#include <vector>

#include "base/diagnostics.h"
#include "frameworks/profiler_cost.h"
#include "importers/xplane/dump/dump.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/model_names.h"
#include "importers/xplane/scan/cpu_runs.h"
#include "importers/xplane/scan/event_key.h"
#include "importers/xplane/scan/function_calls.h"
#include "importers/xplane/scan/program_shelf.h"
#include "model/timeline.h"
#include "report/format.h"

namespace tbforge::xplane {

struct ScannedEvents {
  // It has its tracks and labels. The label of an op is the number of its key.
  Timeline timeline;
  std::unique_ptr<EventKeys> keys;
  std::unique_ptr<ProgramShelf> programs;
  std::vector<const Plane*> devices;  // Those that have lines.
                                      // These three are by track.
  std::vector<profile::ProfilerCost> profiler_costs;
  std::vector<std::vector<FunctionCall>> function_calls;
  std::vector<std::vector<RunPart>> run_parts;
  std::vector<RunPart> op_tails;

  bool links_by_group = false;
};

ScannedEvents Scan(Dump& dump, const ReadContext& context, Diagnostics& diagnostics);

}  // namespace tbforge::xplane
