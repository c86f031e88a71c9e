// What `convert --format json` prints. docs/commands.md describes it.

#pragma once

#include <ostream>
#include <string>

#include "absl/status/statusor.h"
#include "logdir/convert.h"

namespace tbforge {

void WriteConversionJson(const Conversion& conversion, std::ostream& out);

// Reads back as much as the summary in words needs.
absl::StatusOr<Conversion> ParseConversionJson(const std::string& text);

}  // namespace tbforge
