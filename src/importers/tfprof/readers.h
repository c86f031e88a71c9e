// Readers of tfprof's four messages. Each adds to a cost graph: first the graph, then the op log,
// then the steps; or else profiles. Errors give the place in the bytes, and the caller names the
// file. After an error the whole nodes before it are kept, except that a step is all or nothing.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "cost_graph/cost_graph.h"

namespace tbforge::tfprof {

absl::Status ReadGraph(absl::string_view graph_def, cost_graph::CostGraph& graph);
absl::Status ReadOpLog(absl::string_view op_log, cost_graph::CostGraph& graph);

// Without a GraphDef, op types are taken from the labels of the records.
absl::Status ReadRunMeta(absl::string_view run_meta, int64_t step, bool has_graph_def,
                         cost_graph::CostGraph& graph);

// Steps that the graph already has are passed over.
absl::Status ReadProfile(absl::string_view profile, cost_graph::CostGraph& graph);

// Turns a GraphDef in text format into the binary one, without its function library.
absl::Status EncodeTextGraph(absl::string_view text, std::string& graph_def);

}  // namespace tbforge::tfprof
