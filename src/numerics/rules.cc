#include "numerics/rules.h"

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "numerics/thresholds.h"

namespace tbforge::numerics {

const Rule kFirstNonFinite = {
    "first_nonfinite",
    "Error: an element is NaN or infinite. The `subject` is the first tensor to go bad, and the "
    "`location` its line. Without a subject, the origin was not recorded."};

const Rule kInfiniteResult = {
    "infinite_result",
    "Warning: a result has only passed on the infinities of a constant or an argument since step "
    "0.",
    {{"", "If that is no mask or starting value, check where it comes from."}}};

const Rule kOverflowedNorm = {
    "overflowed_norm",
    "Warning: a norm is infinite, no NaN follows, and no other signature decides."};

const Rule kExplodingValues = {
    "exploding_values",
    absl::StrCat("Warning: a magnitude passes ", kLeastExplodedValue, ", and ", kExplosionFactor,
                 " times its peak in the first quarter of the run so far, in more than a spike."),
    {{"",
      "Lower the learning rate or clip the gradients, and look at what the schedule does there."}}};

const Rule kVanishingValues = {
    "vanishing_values",
    absl::StrCat("Warning: a magnitude falls for good by a factor of ",
                 HumanNumber(1 / kVanishingFactor), ", within ", kSuddenExecutions,
                 " steps or to below ", kVanishedValue,
                 ". Learning rates and optimizers' powers are exempt."),
    {{"",
      "Unless the model has converged, look for saturated activations, dead ReLUs or float16 "
      "underflow around this op."}}};

const Rule kNonFiniteUnknown = {
    "nonfinite_unknown",
    "The record could hide a fault: it is cut short or a sample, its last step raised, or it has "
    "`history`, an overflowed norm or a likely mask. The gate does not pass."};

Rules AllRules() {
  return {&kFirstNonFinite,  &kInfiniteResult,  &kOverflowedNorm,
          &kExplodingValues, &kVanishingValues, &kNonFiniteUnknown};
}

}  // namespace tbforge::numerics
