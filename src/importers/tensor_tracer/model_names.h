// This importer fills the numerics model in every file, so it uses the model's names without their
// namespace.
#pragma once

#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "numerics/signature.h"
#include "numerics/trace.h"

namespace tbforge::tensor_tracer {

using namespace numerics;

// The tracer writes "max-abs" in some places and "tensor_tracer_max-abs" in others.
inline Signature ParseTracerSignature(absl::string_view name) {
  return ParseSummarySignature(absl::StripPrefix(name, "tensor_tracer_"));
}

}  // namespace tbforge::tensor_tracer
