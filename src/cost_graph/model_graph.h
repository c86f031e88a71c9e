// Writes a cost graph as TensorFlow's messages, for inputs that do not come with them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "absl/strings/string_view.h"
#include "cost_graph/cost_graph.h"
#include "report/report.h"

namespace tbforge::cost_graph {

// The steps whose timings go with a graph, by label ("step_7"): all, or the first and the last few.
std::map<std::string, int64_t> ShownSteps(const CostGraph& graph, absl::string_view noun);

ModelGraph ToModelGraph(const CostGraph& graph, absl::string_view step_noun);

}  // namespace tbforge::cost_graph
