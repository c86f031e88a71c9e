// Gives the ops that ran the costs of their instructions.
#pragma once

#include "absl/types/span.h"
#include "profile/model/timeline.h"

namespace tbforge::xplane {

// `ops` has an entry for each variant. The FLOPs and bytes that a TPU states are kept.
void AssignCosts(const profile::Timeline& timeline, absl::Span<const profile::Op> ops,
                 absl::Span<profile::OpVariant> variants);

}  // namespace tbforge::xplane
