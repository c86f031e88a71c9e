// Some formats number their sources by their order: "<kind>", "<kind>-2". So that a newcomer
// renames no other source, the output of earlier conversions has the last word.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/functional/function_ref.h"
#include "logdir/discover.h"

namespace tbforge {

// Gives each numbered source the name of the output folder that was made from it, and the others
// names that are free. `output_of` is the folder in which a source's output folder lies.
void KeepEarlierNumbers(std::vector<FoundSource>& sources,
                        absl::FunctionRef<std::filesystem::path(const FoundSource&)> output_of);

}  // namespace tbforge
