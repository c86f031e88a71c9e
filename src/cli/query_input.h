#pragma once

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "cost_graph/cost_graph.h"
#include "report/options.h"

namespace tbforge {

// The flags that the formats add to `tbforge query`.
OptionSpecs QueryInputOptions();

// The cost graph of what the operands and start-up flags of `tbforge query` name.
absl::StatusOr<cost_graph::CostGraph> LoadQueryInput(const Arguments& arguments);

}  // namespace tbforge
