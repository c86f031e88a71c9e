#pragma once

#include "base/diagnostics.h"
#include "report/format.h"
#include "xplane/analysis/timeline.h"
#include "xplane/dump/dump.h"

namespace tbforge::xplane {

// The one pass over a dump's events, in parallel, releasing their pages behind it.
Timeline Scan(Dump& dump, const ReadContext& context, Diagnostics& diagnostics);

}  // namespace tbforge::xplane
