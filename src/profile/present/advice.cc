#include "profile/present/advice.h"

namespace tbforge::profile {
namespace {

constexpr Advice kJaxAdvice = {
    .markers =
        "To get real step numbers, wrap each step in `jax.profiler.StepTraceAnnotation(\"train\", "
        "step_num=step)`.",
    .recompilation =
        "An argument changed its shape, type or static value. Pad batches to one shape; "
        "jax_explain_cache_misses tells which argument it was.",
    .small_kernels =
        "Give it fewer, larger kernels: use a larger batch, put the whole step under one "
        "`jax.jit`, or run several steps per call with `lax.scan`.",
};

constexpr Advice kTensorFlowAdvice = {
    .markers =
        "To get real step numbers, wrap each step in `tf.profiler.experimental.Trace(\"train\", "
        "step_num=step, _r=1)`. Keras's TensorBoard callback does so for the batches in "
        "`profile_batch`; give it at least three.",
    .recompilation =
        "An argument changed its shape or type. Pad batches to one shape, or batch with "
        "drop_remainder=True.",
    .small_kernels =
        "Give it fewer, larger kernels: use a larger batch, set jit_compile=True, or raise "
        "steps_per_execution.",
};

constexpr Advice kTorchXlaAdvice = {
    .markers =
        "To get real step numbers, wrap each step in "
        "`torch_xla.debug.profiler.StepTrace(\"train\", step_num=step)`.",
    .recompilation =
        "The traced graph changed, as it does with a new shape or Python number. Pad batches to "
        "one shape; PT_XLA_DEBUG_LEVEL=2 prints the cause.",
    .small_kernels =
        "Give it fewer, larger programs: use a larger batch, and read no tensor's value between "
        "two calls of `torch_xla.sync()`.",
};

constexpr Advice kGeneralAdvice = {
    .markers =
        "To get real step numbers, wrap each step in `jax.profiler.StepTraceAnnotation(\"train\", "
        "step_num=step)` or `tf.profiler.experimental.Trace(\"train\", step_num=step, _r=1)`.",
    .recompilation =
        "An argument changed its shape, type or static value. Pad batches to one shape.",
    .small_kernels =
        "Give it fewer, larger kernels: use a larger batch, compile with XLA, or run several steps "
        "per call.",
};

}  // namespace

const Advice& AdviceOf(Framework framework) {
  switch (framework) {
    case Framework::kJax:
      return kJaxAdvice;
    case Framework::kTensorFlow:
      return kTensorFlowAdvice;
    case Framework::kTorchXla:
      return kTorchXlaAdvice;
    default:
      return kGeneralAdvice;
  }
}

}  // namespace tbforge::profile
