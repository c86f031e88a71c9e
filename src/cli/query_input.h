#pragma once

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "query/cost_graph.h"

namespace tbforge {

// The cost graph of what the operands and start-up flags of `tbforge query` name.
absl::StatusOr<query::CostGraph> LoadQueryInput(const Arguments& arguments);

}  // namespace tbforge
