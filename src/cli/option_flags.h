// The flags of the options that formats declare.
#pragma once

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "report/options.h"

namespace tbforge {

Flag FlagOf(const OptionSpec& option);
// Reads each of `specs` from its flag, or else from its environment variable.
absl::StatusOr<Options> ParseOptions(const Arguments& arguments, const OptionSpecs& specs);

}  // namespace tbforge
