// Joins the values of one step by their edges.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "importers/debugger_v2/sites.h"
#include "numerics/flow.h"

namespace tbforge::debugger_v2 {

// One traced tensor, or one output of an eager op or a call.
struct Observation {
  size_t site = 0;
  numerics::Census census;
  std::optional<size_t> execution;  // Its place in Step::executions, unless it is a trace.
  int64_t tensor_id = 0;
};

struct Execution {
  bool is_call = false;
  bool updates_variable = false;
  std::vector<int64_t> input_ids;
  size_t first_trace = 0;  // The observations from here to `end` came since the execution before.
  size_t end = 0;
};

struct Step {
  std::vector<Observation> observations;
  std::vector<Execution> executions;
};

// The results are what calls return, what goes into a variable, and what eager code leaves unread.
// The flow has a value for each observation.
numerics::Flow FlowOf(const Step& step, const Sites& sites,
                      absl::Span<const numerics::Tensor> tensors);

}  // namespace tbforge::debugger_v2
