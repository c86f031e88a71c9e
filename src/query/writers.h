// The forms that the result of a query can take.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "base/diagnostics.h"
#include "base/json_writer.h"
#include "query/result.h"

namespace tbforge::query {

// Writes ticks as microseconds, and a whole number of them without a fraction.
inline void WriteTime(int64_t ticks, int64_t ticks_per_micro, JsonWriter& json) {
  if (ticks % ticks_per_micro == 0) return json.Value(ticks / ticks_per_micro);
  json.Real(static_cast<double>(ticks) / static_cast<double>(ticks_per_micro));
}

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
