#pragma once

#include "base/diagnostics.h"
#include "report/format.h"
#include "xplane/analysis/op_times.h"
#include "xplane/analysis/ops.h"
#include "xplane/analysis/steps.h"
#include "xplane/analysis/timeline.h"
#include "xplane/dump/dump.h"

namespace tbforge::xplane {

// A dump's ops and steps, from which the rest is measured. Its text is viewed in the dump.
//
//   scan -> sites -> ops (ops.h)
//        -> roots -> links -> each op's root (attribution.h) -> steps -> times (op_times.h)
struct Analysis {
  Timeline timeline;  // Without its ops, which are summed up in `times`.
  OpCatalogue catalogue;
  Steps steps;
  OpTimes times;
};

Analysis Analyze(Dump& dump, const ReadContext& context, Diagnostics& diagnostics);

}  // namespace tbforge::xplane
