// From tfprof's cost graph to a Report.
#pragma once

#include <string>

#include "proto/tfprof.pb.h"
#include "query/cost_graph.h"
#include "report/report.h"
#include "tfprof/inputs.h"

namespace tbforge::tfprof {

// `graph` was loaded from `inputs`. `graph_def` is empty if those have none.
pb::TfprofPartial Measure(const query::CostGraph& graph, const Inputs& inputs,
                          std::string graph_def);

void Summarize(const pb::TfprofPartial& measured, Report& report);

}  // namespace tbforge::tfprof
