#pragma once

#include "report/format.h"

namespace tbforge::debugger_v2 {

const Format& GetFormat();

}  // namespace tbforge::debugger_v2
