// Advice in the words of the framework that wrote the profile.

#pragma once

#include "profile/model/timeline.h"

namespace tbforge::profile {

struct Advice {
  absl::string_view markers;
  absl::string_view recompilation;
  absl::string_view small_kernels;
};

const Advice& AdviceOf(Framework framework);

}  // namespace tbforge::profile
