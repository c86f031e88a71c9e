// Decodes what the debugger kept of a tensor, in each of its modes.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "numerics/census.h"
#include "proto/tensor.pb.h"

namespace tbforge::debugger_v2 {

inline constexpr int kFullTensorMode = 7;

// "FULL_HEALTH"
absl::string_view ModeName(int mode);

// Nothing if the mode or the tensor's type does not show whether an element is bad.
std::optional<numerics::Census> CensusOf(int mode, const tf::TensorProto& value);

// One record of graph_execution_traces.
struct GraphTrace {
  double wall_time = 0;
  absl::string_view graph_id;
  absl::string_view op_name;
  int64_t slot = 0;
  int mode = 0;
  std::optional<numerics::Census> census;
};

bool ParseGraphTrace(absl::string_view record, GraphTrace& trace);

}  // namespace tbforge::debugger_v2
