// The options of every format that holds compiled programs.
#pragma once

#include "report/options.h"

namespace tbforge::programs {

// Options::WholeNumber gives it in bytes.
inline constexpr OptionSpec kDeviceMemory = {
    "device-memory", OptionSpec::kSize, "SIZE",
    "The memory of one device, such as 80GiB, to tell which compiled programs do not fit."};

}  // namespace tbforge::programs
