// Reads the layer that an op belongs to from its name.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace tbforge {

struct LayerScope {
  std::string path;  // Empty if the op lies in no scope.
  bool is_backward = false;

  bool operator==(const LayerScope&) const = default;
};

// Drops the op's own name and whatever a framework wraps around the user's scopes, so that the
// forward and backward ops of a layer share a path:
//   jit(step)/transpose(jvp(encoder))/attention/mul  ->  encoder/attention, backward
//   gradient_tape/encoder/attention/MatMul           ->  encoder/attention, backward
//   backward(Net_0)/Linear_1/aten::mm                ->  Net_0/Linear_1, backward
// A JAX op outside every named scope gets the name of its jitted function.
LayerScope ScopeOf(absl::string_view op_name);

// An error for a name with more scopes than the limit.
absl::Status CheckScopeDepth(absl::string_view name);

// Visits "a", "a/b" and "a/b/c" for the last of these.
void ForEachLevel(absl::string_view path, auto visit) {
  for (size_t end = 0; end < path.size();) {
    end = path.find('/', end + 1);
    visit(path.substr(0, end));
  }
}

}  // namespace tbforge
