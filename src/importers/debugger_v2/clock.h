// Finds what a step is in a dump, which has no step numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "importers/debugger_v2/graphs.h"

namespace tbforge::debugger_v2 {

// A step ends with a call of the training function. In eager code it starts where one op recurs.
struct Clock {
  bool EndsStep(const tfdbg::Event::Execution& execution) const;

  std::string function;
  absl::flat_hash_set<std::string> calls;  // Its op types; it has one for each time it was traced.
  std::optional<size_t> eager_site;
  int64_t runs_per_step = 1;  // Of that site.
  int64_t execution_count = 0;
};

bool IsFunctionCall(absl::string_view op_type);

// "train_step" from "__inference_train_step_123".
absl::string_view FunctionName(absl::string_view op_type);

// It is the same for the runs of an op of one type from one stack.
size_t SiteOf(const tfdbg::Event::Execution& execution);

Clock FindClock(const Dump& dump, const Graphs& graphs);

}  // namespace tbforge::debugger_v2
