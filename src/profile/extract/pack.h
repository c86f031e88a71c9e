// Stores a host's excerpts.
#pragma once

#include <vector>

#include "profile/analysis/analysis.h"
#include "profile/analysis/stalls.h"
#include "profile/extract/excerpts.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

// The result takes at most kMostHostExtractBytes. `host` is what was measured in `analysis`.
pb::HostExtract PackExtract(std::vector<Excerpt> excerpts, const HostAnalysis& analysis,
                            const Stalls& stalls, const pb::HostProfile& host);

}  // namespace tbforge::profile
