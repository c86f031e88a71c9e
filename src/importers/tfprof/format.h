#pragma once

#include "report/format.h"

namespace tbforge::tfprof {

// A source is a folder with a profile or run metadata. A graph alone, which any training run may
// have, is one only if it is named.
const Format& GetFormat();

}  // namespace tbforge::tfprof
