// Advice in the words of the framework that wrote the profile.

#pragma once

#include "absl/strings/string_view.h"
#include "profile/model/timeline.h"

namespace tbforge::profile {

struct Advice {
  absl::string_view markers;
  absl::string_view recompilation;
  absl::string_view small_kernels;
  absl::string_view input;      // Empty where it depends on the loader.
  absl::string_view host_code;  // How to record what Python does.
};

// For an annotation or function that keeps the devices idle.
absl::string_view StallAdvice(bool is_rare);

// These hold for every framework.
inline constexpr absl::string_view kCollectiveAdvice =
    "Use a larger batch per device, reduce gradients in 16 bits, or overlap collectives with the "
    "backward pass.";
inline constexpr absl::string_view kCopyAdvice =
    "Keep data on the device, prefetch to it, and fetch results less often. The ops table names "
    "the copies.";
inline constexpr absl::string_view kHostOpsAdvice =
    "Place those ops and their variables on the device. An op without a kernel for the device, or "
    "for its data type, falls back to the host.";

const Advice& AdviceOf(Framework framework);

}  // namespace tbforge::profile
