// Reads the parts of an instruction's line in XLA's text form.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {

// Reads "f32[8,128]{1,0:T(8,128)}" or a tuple of such. It returns false for anything else.
bool ParseShape(absl::string_view text, xla::Shape& shape);

// The text of a string in double quotes, with C's escapes. Text without quotes stays as it is.
std::string Unquoted(absl::string_view text);

// Stores one "key=value" that follows the operands, if it matters to costs, memory or source
// lines. It returns false if the value of such a key is malformed.
bool ParseAttribute(absl::string_view key, absl::string_view value, xla::Instruction& instruction);

}  // namespace tbforge::hlo
