// The forms that the result of a query can take.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "base/diagnostics.h"
#include "query/result.h"

namespace tbforge::query {

// "999us", "1.25ms", "2.00sec".
std::string FormatTime(int64_t ticks, const CostGraph& graph);

// From the line "Profile:" down this is tfprof's text, which scripts parse.
void WriteText(const Result& result, std::ostream& out, Diagnostics& diagnostics);

// One line of JSON with the field names of tfprof's GraphNodeProto and MultiGraphNodeProto.
void WriteJson(const Result& result, std::ostream& out, Diagnostics& diagnostics);

// Chrome trace JSON. The scope and code views give a flame chart of total time; the graph view
// gives the runs of the shown nodes in the selected step, at the time when they happened.
void WriteTimeline(const Result& result, std::ostream& out);

// A gzipped pprof profile of one measure in the code view.
void WritePprof(const Result& result, Field measure, std::ostream& out);

}  // namespace tbforge::query
