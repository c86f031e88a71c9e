// An instruction as text for people.
#pragma once

#include <string>

#include "hlo/module.h"

namespace tbforge::hlo {

// The instruction with its shapes and operands, and below it, indented, what it fused:
//   fusion.1 = f32[8,4] fusion(f32[8,2] x, f32[2,4] w), kind=kOutput
//     dot.3 = f32[8,4] dot(f32[8,2] param_0, f32[2,4] param_1)
// Long lists are cut short. The text has no final line end, and may hold any bytes from input.
void AppendDescription(const Instruction& instruction, std::string& text);

}  // namespace tbforge::hlo
