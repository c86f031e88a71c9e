// The frameworks whose profiles are told apart.

#pragma once

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"

namespace tbforge::profile {

// The numbers are stored.
enum class Framework : uint8_t { kUnknown, kTensorFlow, kJax, kTorchXla, kPyTorch };

struct FrameworkTraits {
  absl::string_view name;  // The key of a rule's advice.
  // Python calls each op itself, where the others run compiled programs. So the host's time lies
  // between the ops, an op's place is that of a Python frame, and no HLO tells of its kernels.
  bool calls_each_op = false;
  // `record` names a layer by its attributes, as in "Net/layers.3.mlp".
  bool names_layers_by_attribute = false;
};

constexpr FrameworkTraits TraitsOf(Framework framework) {
  constexpr auto kTraits = std::to_array<FrameworkTraits>(
      {{""},
       {"TensorFlow"},
       {"JAX"},
       {"PyTorch/XLA"},
       {.name = "PyTorch", .calls_each_op = true, .names_layers_by_attribute = true}});
  const auto number = static_cast<size_t>(framework);
  return kTraits[number < kTraits.size() ? number : 0];
}

}  // namespace tbforge::profile
