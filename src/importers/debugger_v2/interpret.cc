#include "importers/debugger_v2/interpret.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/text.h"
#include "base/units.h"
#include "importers/tensor_tracer/op_advice.h"
#include "numerics/derive.h"

namespace tbforge::debugger_v2 {
namespace {

absl::string_view AdviceFor(absl::string_view op_type) {
  const absl::string_view advice = tensor_tracer::AdviceForKnownOp(op_type);
  return !advice.empty() ? advice
                         : "If an input was not traced, check that step's batch. Otherwise record "
                           "in FULL_TENSOR mode to see whether the inputs were growing; if so, "
                           "lower the learning rate or clip the gradients.";
}

}  // namespace

void Interpret(std::shared_ptr<const numerics::Trace> trace, const Options& options,
               WorkerPool& pool, Report& report) {
  numerics::Recorder recorder = {
      .headline =
          absl::StrCat(Counted(std::ssize(trace->tensors), "tensor"), " over ", trace->mode),
      .advice_for_op = AdviceFor};
  DeriveJudgedReport(std::move(trace), std::move(recorder), options.max_tags(), pool, report);
}

}  // namespace tbforge::debugger_v2
