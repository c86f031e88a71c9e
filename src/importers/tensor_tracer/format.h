// Tensor Tracer output in every mode. docs/tensor-tracer.md describes it for users.
//
//   sniff, discover                      which files make a source
//   events, text_scanner, text_trace     their records, named by a tracer_report, as a trace
//   classify, interpret                  what its values mean, and the user's flags
//
// The Report itself comes from numerics/.
#pragma once

#include <memory>

#include "importers/tensor_tracer/model_names.h"
#include "numerics/trace.h"
#include "report/format.h"

namespace tbforge::tensor_tracer {

const Format& GetFormat();

// For a trace that was read from memory instead of through Format::Read.
std::unique_ptr<Partial> MakePartial(Trace trace);

}  // namespace tbforge::tensor_tracer
