// The options for Tensor Tracer output.
#pragma once

#include <cstdint>

#include "report/options.h"

namespace tbforge::tensor_tracer {

inline constexpr OptionSpec kTracerFlags = {
    .name = "tracer-flags",
    .type = OptionSpec::kText,
    .value_name = "STRING",
    .help = "The Tensor Tracer flags used in training. Default: $TENSOR_TRACER_FLAGS.",
    .environment_variable = "TENSOR_TRACER_FLAGS"};
inline constexpr OptionSpec kTracerReport = {
    "tracer-report", OptionSpec::kFile, "FILE",
    "The Tensor Tracer report that names the traced tensors."};
inline constexpr OptionSpec kFirstStep = {
    "first-step",
    OptionSpec::kWholeNumber,
    "N",
    "The step of the first execution, for traces without step numbers.",
    0,
    int64_t{1} << 53};

}  // namespace tbforge::tensor_tracer
