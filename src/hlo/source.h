// The line of the user's code that an instruction came from.
#pragma once

#include <string>

#include "hlo/module.h"

namespace tbforge::hlo {

// "file:line", or empty if it is unknown. A fusion has the line of the first product inside it
// that has one, or else its own, or else that of the instruction nearest to its root.
std::string LocationOf(const Module& module, const Instruction& instruction);

}  // namespace tbforge::hlo
