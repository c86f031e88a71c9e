#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "cost_graph/cost_graph.h"

namespace tbforge {

// Hands each line typed at the terminal to `on_line`, until that returns false or input ends.
// Lines can be edited, recalled from earlier sessions, and completed with the names in `graph`.
void RunPrompt(const cost_graph::CostGraph& graph,
               absl::FunctionRef<bool(const std::string&)> on_line);

}  // namespace tbforge
