// The <host>.trace.json.gz that XLA writes from a dump, for captures whose dump is gone.
#pragma once

#include "report/format.h"

namespace tbforge::trace_json {

const Format& GetFormat();

}  // namespace tbforge::trace_json
