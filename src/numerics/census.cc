#include "numerics/census.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "base/units.h"

namespace tbforge::numerics {

Census Census::Of(const Counts& counts) {
  return {counts.nans + counts.plus_infinities + counts.minus_infinities > 0, counts};
}

float Census::peak() const {
  if (!range) return 0;
  const double peak = std::max(std::abs(range->least), std::abs(range->greatest));
  return static_cast<float>(std::fmin(peak, std::numeric_limits<float>::max()));
}

std::string Census::Describe() const {
  if (!counts) return is_bad ? "NaN or infinity" : "only finite values";
  if (counts->size == 1 && !is_bad && range)
    return absl::StrCat("the value ", HumanNumber(range->least));
  const auto whole = [](double count) {
    return static_cast<int64_t>(std::fmax(std::fmin(count, 1e18), 0));
  };
  std::vector<std::string> parts;
  for (const auto& [count, noun] :
       {std::pair(counts->nans, " NaN"), std::pair(counts->plus_infinities, " +inf"),
        std::pair(counts->minus_infinities, " -inf"), std::pair(negatives.value_or(0), " negative"),
        std::pair(zeros.value_or(0), " zero")}) {
    if (count > 0) parts.push_back(absl::StrCat(HumanInteger(whole(count)), noun));
  }
  std::string text = Counted(whole(counts->size), is_bad ? "element" : "finite element");
  if (range && !is_bad)
    absl::StrAppend(&text, " from ", HumanNumber(range->least), " to ",
                    HumanNumber(range->greatest));
  return parts.empty() ? text : absl::StrCat(text, " (", absl::StrJoin(parts, ", "), ")");
}

}  // namespace tbforge::numerics
