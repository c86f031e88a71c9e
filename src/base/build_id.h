#pragma once

#include <string>

namespace tbforge {

// Names the running program's code: it changes with any change to an analysis. It is the linker's
// build id, in hexadecimal.
std::string BuildId();

}  // namespace tbforge
