#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "cost_graph/cost_graph.h"

namespace tbforge::pb {
class HloLog;
}

namespace tbforge::hlo_profile {

// A node per instruction, with its self time. Executions are the steps, and a node's mean is taken
// over the executions of its module.
absl::StatusOr<cost_graph::CostGraph> ToCostGraph(const pb::HloLog& log);

// Also reads the log, and adds the findings of its report.
absl::StatusOr<cost_graph::CostGraph> LoadCostGraph(const std::filesystem::path& path);

}  // namespace tbforge::hlo_profile
