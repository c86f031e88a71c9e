#include "compare/rules.h"

#include "absl/strings/str_cat.h"
#include "compare/measurement.h"

namespace tbforge::compare {

const Rule kRegression = {"regression",
                          "A headline figure rose significantly, or past `--max-regression`."};

const Rule kImprovement = {"improvement", "A headline figure fell significantly."};

const Rule kOpSlower = {"op_slower", "An op's time rose significantly."};

const Rule kOpFaster = {"op_faster", "An op's time fell significantly."};

const Rule kLongerStall = {"longer_stall",
                           "An annotation or function keeps the devices idle for longer."};

const Rule kShorterStall = {"shorter_stall", "An annotation or function stalls the devices less."};

const Rule kLongerPauses = {"longer_pauses",
                            "The pauses between steps grew.",
                            {{"",
                              "Look at what the loop does outside the step: loading data, logging, "
                              "evaluation or checkpoints."}}};

const Rule kMoreWork = {"more_work", absl::StrCat("A program's FLOPs, bytes or memory rose by ",
                                                  100 * (kWorkFactor - 1), "% or more.")};

const Rule kLessWork = {"less_work", "A program's FLOPs, bytes or memory fell, and none rose."};

const Rule kMoreMemory = {"more_memory", absl::StrCat("The peak grew, and this line by ",
                                                      100 * kLeastShareOfPeak, "% of it.")};

const Rule kMoreStalls = {
    "more_stalls",
    absl::StrCat("Two or more steps are slow, or some code stalls, and the mean step with its "
                 "pause is over ",
                 kMoreStallsFactor,
                 " times what the baseline and the change of the median would explain."),
    {{"", "`tbforge report` names the slow steps and what they spent the time on."}}};

const Rule kDifferentSteps = {"different_steps",
                              "The steps have different names, so they may be different work."};

const Rule kDifferentProfilers = {
    "different_profilers",
    absl::StrCat("Only one side has Python stacks. `significant` is null for the host's times, "
                 "unless that side is faster, or slower by over ",
                 kOverheadMargin, " times its `profiler_overhead_us`."),
    {{"", "Record both sides with the same options of the profiler."}}};

const Rule kComparedPerBatch = {
    "compared_per_batch",
    "The markers cover different numbers of batches, so times are per batch."};

const Rule kTotalsCompared = {"totals_compared", "A side has no steps."};

const Rule kNoChange = {"no_change", "`diff` found nothing else."};

const Rule kLimitExceeded = {"limit_exceeded", "Error: a limit is broken."};

const Rule kLimitUnanswered = {"limit_unanswered", "Error: a limit cannot be answered."};

const Rule kWithinNoise = {"within_noise",
                           "A rise past `--max-regression` may be the machine's, and passes."};

Rules AllRules() {
  return {&kRegression,         &kImprovement,      &kOpSlower,       &kOpFaster,
          &kLongerStall,        &kShorterStall,     &kLongerPauses,   &kMoreWork,
          &kLessWork,           &kMoreMemory,       &kMoreStalls,     &kDifferentSteps,
          &kDifferentProfilers, &kComparedPerBatch, &kTotalsCompared, &kNoChange,
          &kLimitExceeded,      &kLimitUnanswered,  &kWithinNoise};
}

}  // namespace tbforge::compare
