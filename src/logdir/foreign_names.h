// What the name of a file says about it, where it is none of tbforge's formats.
#pragma once

#include "absl/strings/string_view.h"

namespace tbforge {

// Whether it names pictures, checkpoints and the like, which are never opened.
bool IsNoInputByName(absl::string_view file_name);

// For a file that may hold input in a form that tbforge does not read: what it is and what to do.
// It is empty for any other.
absl::string_view AdviceOnUnreadFormat(absl::string_view file_name);

}  // namespace tbforge
