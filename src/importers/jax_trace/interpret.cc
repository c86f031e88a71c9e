#include "importers/jax_trace/interpret.h"

#include <array>
#include <memory>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/text.h"
#include "base/units.h"
#include "numerics/derive.h"

namespace tbforge::jax_trace {
namespace {

absl::string_view AdviceFor(absl::string_view primitive) {
  constexpr auto kAdvice = std::to_array<std::pair<absl::string_view, absl::string_view>>({
      {" exp exp2 expm1 cosh sinh ",
       "float32 overflows once the input passes about 88. Subtract the maximum first, or use "
       "`jax.nn.softmax` or `logsumexp`."},
      {" log log1p ",
       "The logarithm needs a positive input. Add a small constant, or use `jax.nn.log_softmax`."},
      {" div rsqrt ",
       "Look for a divisor of zero, and add a small constant to it. The derivatives of `sqrt`, "
       "`log` and norms divide too, even where `jnp.where` discards their value."},
      {" sqrt pow ", "Look for a negative input, and clip it at zero."},
      {" convert_element_type ",
       "The value does not fit the narrower type: float16 ends at 65,504. Use bfloat16, or keep "
       "this part in float32."},
      {"  ",
       "The step did not compute it. Check that step's batch, or the checkpoint or code that made "
       "it."},
  });
  for (const auto& [primitives, advice] : kAdvice) {
    if (absl::StrContains(primitives, absl::StrCat(" ", primitive, " "))) return advice;
  }
  return "If its inputs are huge, record with `every=10` to see where they began to grow, and "
         "lower the learning rate or clip the gradients. If one is a mask, look for a row that is "
         "masked whole.";
}

}  // namespace

void Interpret(std::shared_ptr<const numerics::Trace> trace, const Options& options,
               WorkerPool& pool, Report& report) {
  numerics::Recorder recorder = {.headline = trace->mode, .advice_for_op = AdviceFor};
  if (trace->executions() > 0)
    absl::StrAppend(&recorder.headline, "; ", Counted(std::ssize(trace->tensors), "tensor"),
                    " recorded in ", Counted(std::ssize(trace->steps), "step"));
  DeriveJudgedReport(std::move(trace), std::move(recorder), options.max_tags(), pool, report);
}

}  // namespace tbforge::jax_trace
