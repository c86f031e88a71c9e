// Tensor Tracer output in every mode. docs/tensor-tracer.md describes it for users.
//
//   sniff, discover                      which files make a source
//   events, text_scanner, text_trace     their records, named by a tracer_report, as a trace
//   view, survey                         the trace under the user's flags, and what went wrong
//   diagnosis, tables, series, pictures  the Report
#pragma once

#include <memory>

#include "report/format.h"

namespace tbforge::tensor_tracer {

struct Trace;

const Format& GetFormat();

// For a trace that was read from memory instead of through Format::Read.
std::unique_ptr<Partial> MakePartial(Trace trace);

}  // namespace tbforge::tensor_tracer
