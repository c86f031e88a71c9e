#include "profile/present/advice.h"

#include "absl/strings/string_view.h"

namespace tbforge::profile {
namespace {

constexpr Advice kJaxAdvice = {
    .markers =
        "To get real step numbers, wrap each step in `jax.profiler.StepTraceAnnotation(\"train\", "
        "step_num=step)`.",
    .recompilation =
        "Either an argument changed its shape, type or static value, or the function was wrapped "
        "in `jax.jit` anew. Pad batches to one shape and jit once; jax_explain_cache_misses tells "
        "the cause.",
    .small_kernels =
        "Give it fewer, larger kernels: use a larger batch, put the whole step under one "
        "`jax.jit`, or run several steps per call with `lax.scan`.",
    .host_code =
        "To learn which code it is, wrap the parts of the loop in `with "
        "jax.profiler.TraceAnnotation(\"load_batch\"):`, or leave python_tracer_level at 1.",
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
    .host_code =
        "To learn which code it is, wrap the parts of the loop in `with "
        "tf.profiler.experimental.Trace(\"load_batch\"):`, or set python_tracer_level=1.",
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
    .host_code =
        "To learn which code it is, wrap the parts of the loop in `with "
        "torch_xla.debug.profiler.Trace(\"load_batch\"):`.",
};

constexpr Advice kPyTorchAdvice = {
    .markers =
        "To get real steps, give torch.profiler.profile a schedule, and call its `step()` after "
        "each batch.",
    .recompilation =
        "A guard failed, as it does with a new shape or Python number. Pad batches to one shape or "
        "use `torch._dynamo.mark_dynamic`; TORCH_LOGS=recompiles prints the cause.",
    .small_kernels =
        "Give it fewer, larger kernels: use a larger batch, `torch.compile` or CUDA graphs, and "
        "call `.item()` less often.",
    .input =
        "Give the DataLoader more num_workers, with pin_memory=True and persistent_workers=True, "
        "and move costly transforms out of the loop.",
    .host_code =
        "To learn which code it is, record with `with_stack=True`, or wrap the parts of the loop "
        "in `with torch.profiler.record_function(\"load_batch\"):`.",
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
    .host_code = "To learn which code it is, record with python_tracer_level=1.",
};

}  // namespace

absl::string_view StallAdvice(bool is_rare) {
  return is_rare ? "Run it in a background thread while training goes on, or less often."
                 : "Run it ahead in a background thread or process, so that it overlaps with the "
                   "step before, or make it faster. If it launches ops one by one, compile it.";
}

const Advice& AdviceOf(Framework framework) {
  switch (framework) {
    case Framework::kJax:
      return kJaxAdvice;
    case Framework::kTensorFlow:
      return kTensorFlowAdvice;
    case Framework::kPyTorch:
      return kPyTorchAdvice;
    case Framework::kTorchXla:
      return kTorchXlaAdvice;
    default:
      return kGeneralAdvice;
  }
}

}  // namespace tbforge::profile
