// From tfprof's cost graph to a Report.
#pragma once

#include <string>

#include "cost_graph/cost_graph.h"
#include "importers/tfprof/inputs.h"
#include "proto/tfprof.pb.h"
#include "report/report.h"

namespace tbforge::tfprof {

// `graph` was loaded from `inputs`. `graph_def` is empty if those have none.
pb::TfprofPartial Measure(const cost_graph::CostGraph& graph, const Inputs& inputs,
                          std::string graph_def);

void Summarize(const pb::TfprofPartial& measured, Report& report);

}  // namespace tbforge::tfprof
