#pragma once

#include "report/format.h"

namespace tbforge::xplane {

// Profiler dumps. A source is one capture, and each host's dump is a part of it.
const Format& GetFormat();

}  // namespace tbforge::xplane
