// Reads stored measurements of any format version.

#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "base/worker_pool.h"
#include "proto/profile_partial.pb.h"
#include "proto/step_graph.pb.h"

namespace tbforge::profile {

// The bytes come from a file. There is no result unless all of it can be read within its bounds.
std::optional<pb::ProfilePartial> LoadMeasurements(absl::string_view serialized, WorkerPool& pool);

// Whether `graph` is that of `host`, and refers to nothing that it lacks.
bool FitsHost(const pb::HostGraph& graph, const pb::HostProfile& host,
              const pb::ProfilePartial& partial);

// Moves the fields of format versions 1 and 2 into today's.
void Upgrade(pb::ProfilePartial& partial);

}  // namespace tbforge::profile
