#pragma once

#include "absl/types/span.h"
#include "report/format.h"

namespace tbforge {

// Every input format, in the order in which they are offered the files under a PATH.
absl::Span<const Format* const> AllFormats();

}  // namespace tbforge
