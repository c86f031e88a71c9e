// Chooses the hosts whose timeline extracts a capture keeps.
#pragma once

#include "proto/timeline_extract.pb.h"

namespace tbforge::profile {

using HostExtracts = google::protobuf::RepeatedPtrField<pb::HostExtract>;

// Leaves in `kept` at most kMostExtractHosts of both lists: the host that needs longest for its own
// work, the one with the longest step, the one that waits most, and the second latest. Each is
// the best of those left by a total order, so the result does not depend on the order of merging.
void MergeExtracts(HostExtracts& more, HostExtracts& kept);

}  // namespace tbforge::profile
