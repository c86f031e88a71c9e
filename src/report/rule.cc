#include "report/rule.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/str_cat.h"

namespace tbforge {

Finding Rule::Raise(Finding finding, absl::string_view the_case,
                    absl::string_view framework) const {
  finding.code = std::string(code);
  const std::string both = absl::StrCat(framework, " ", the_case);
  for (const absl::string_view key : std::initializer_list<absl::string_view>{
           both, the_case.empty() ? framework : the_case, ""}) {
    const auto found = std::ranges::find(advice, key, &Advice::key);
    if (found == advice.end()) continue;
    absl::StrAppend(&finding.advice, found->text);
    break;
  }
  return finding;
}

}  // namespace tbforge
