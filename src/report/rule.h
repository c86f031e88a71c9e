// What a finding with some code means, and what to do about it. Every finding is raised through its
// rule, and docs/findings.md is made from them all.

#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "report/report.h"

namespace tbforge {

struct Rule {
  // The key is a framework and a case ("PyTorch without TF32"), a case, a framework for findings
  // without a case, or empty. The first of those that a rule has is taken.
  struct Advice {
    absl::string_view key;
    absl::string_view text;
  };

  // Gives `finding` the code, and adds the advice to any that it has.
  Finding Raise(Finding finding, absl::string_view the_case = "",
                absl::string_view framework = "") const;

  absl::string_view code;
  std::string raised_when;  // With its thresholds, in Markdown.
  std::vector<Advice> advice;
};

using Rules = std::vector<const Rule*>;

}  // namespace tbforge
