// What the time of each op is spent on, from the names that producers give.

#pragma once

#include "importers/xplane/model_names.h"

namespace tbforge::xplane {

// `text` is the whole instruction, where the dump has it.
Activity ActivityOfXlaOp(const Op& op, absl::string_view text);
Activity ActivityOfKernel(const Op& op, absl::string_view kernel, bool is_memcpy);
Activity ActivityOfHostOp(const Op& op);

}  // namespace tbforge::xplane
