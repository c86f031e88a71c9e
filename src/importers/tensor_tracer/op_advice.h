#pragma once

#include "absl/strings/string_view.h"

namespace tbforge::tensor_tracer {

// What to try when a TensorFlow op of this type is the first to go bad. It is empty for most types.
absl::string_view AdviceForKnownOp(absl::string_view op_type);

}  // namespace tbforge::tensor_tracer
