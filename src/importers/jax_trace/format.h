#pragma once

#include "report/format.h"

namespace tbforge::jax_trace {

const Format& GetFormat();

}  // namespace tbforge::jax_trace
