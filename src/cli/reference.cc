#include "cli/reference.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "compare/rules.h"
#include "importers/formats.h"
#include "logdir/split_captures.h"
#include "memory/findings.h"
#include "numerics/rules.h"
#include "report/rule.h"
#include "rules/verdict.h"

namespace tbforge {
namespace {

std::string ReferenceSection(absl::string_view title, const Rules& rules,
                             absl::string_view lead = "") {
  std::string text =
      absl::StrCat("\n## ", title, "\n\n", lead, "| Code | Raised when |\n|---|---|\n");
  for (const Rule* rule : rules)
    absl::StrAppend(&text, "| `", rule->code, "` | ", rule->raised_when, " |\n");
  return text;
}

}  // namespace

std::string ReferencePage() {
  Rules of_time;
  for (const Rule& rule : profile::ProfileRules()) of_time.push_back(&rule);
  of_time.push_back(&kSplitCapture);
  const std::string on_repairs = absl::StrCat(
      "A repair *pays* if the replay says that it saves ", profile::kWorthFixingPercent,
      "% of the step and ", profile::kWorthFixingPs / 1e6,
      " us, or half that share if the profiler takes a third of the step; its finding is then a "
      "row of `opportunities`.\n\n");
  return absl::StrCat(
      "<!-- scripts/golden writes this page from the rules in src. -->\n# Findings\n\n"
      "Each finding carries advice for its framework and case.\n",
      ReferenceSection("Time", of_time, on_repairs), ReferenceSection("Memory", memory::AllRules()),
      ReferenceSection("Tensors", numerics::AllRules()),
      ReferenceSection("Comparisons", compare::AllRules()),
      ReferenceSection("HLO profile logs", RulesOfHloProfiles()));
}

}  // namespace tbforge
