#include "compare/check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/units.h"
#include "compare/cause.h"
#include "compare/diff.h"
#include "compare/doubts.h"
#include "compare/matching.h"
#include "compare/measurement.h"
#include "compare/rules.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

constexpr auto kOutcomeNames = std::to_array<absl::string_view>({"pass", "fail", "unanswered"});

constexpr absl::string_view kNeedsBothSides =
    "It needs a profile with steps, of one kind, on both sides.";

struct Answer {
  const Report* source = nullptr;  // Null if it is about the input as a whole.
  absl::string_view check;
  absl::string_view figure;
  Unit unit = Unit::kNone;
  std::optional<double> value;
  double limit = 0;
  CheckResult outcome = CheckResult::kUnanswered;
};

std::string LabelOf(const Report& report, absl::string_view figure) {
  return std::ranges::find(report.figures, figure, &Figure::name)->label;
}

std::optional<double> KnownFigure(const Report& report, absl::string_view figure) {
  const std::optional<double> value = report.FindFigure(figure);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

// Names the pauses and ops that explain a regression.
std::string Culprits(const Report& diff) {
  constexpr int kMostCulprits = 3;
  std::string text;
  int count = 0;
  for (const Finding& finding : diff.findings) {
    if (finding.code != "op_slower" && finding.code != "longer_pauses" &&
        finding.code != "longer_stall")
      continue;
    if (++count > kMostCulprits) break;
    absl::StrAppend(&text, " ", finding.message);
  }
  return count > 0 ? text : " No one op stands out.";
}

// Tracing Python can double a step, which may fake a regression or hide one. Kernels keep their
// pace.
void DoubtHostTimes(const StepStatistics& base, const StepStatistics& next, const Demands& demands,
                    std::vector<FigureVerdict>& verdicts) {
  if (base.has_python_stacks() == next.has_python_stacks() ||
      std::ranges::count(demands.allowed_findings, kDifferentProfilers.code) > 0)
    return;
  const absl::string_view traced_side = base.has_python_stacks() ? "the baseline" : "this profile";
  for (FigureVerdict& verdict : verdicts) {
    if (verdict.figure == "device_time_us") continue;
    verdict = {.figure = verdict.figure,
               .reason = absl::StrCat("Only ", traced_side,
                                      " shows Python's calls, and tracing those slows the host "
                                      "down. Record both sides with the same options. [",
                                      kDifferentProfilers.code, "]")};
  }
}

class Checker {
 public:
  Checker(absl::Span<const Report> reports, const Demands& demands, const Diagnostics& problems)
      : reports_(reports), demands_(demands) {
    KeepFailures(problems);
    for (const Report& report : reports) {
      result_.inputs.insert(result_.inputs.end(), report.inputs.begin(), report.inputs.end());
      Introduce(report, "");
    }
  }

  // A capture without the figure must not hide behind its neighbour that has it.
  void Hold(const Limit& limit) {
    const LimitKind& kind = *limit.kind;
    const Answer blank = {nullptr, kind.flag, kind.figure, kind.unit, std::nullopt, limit.value};
    const std::string needs = absl::StrCat("It needs ", kind.needs, ".");
    std::set<absl::string_view> kinds;
    for (const Report& report : reports_) {
      if (!FigureFor(kind, report).empty()) kinds.insert(report.kind);
    }
    if (kinds.empty()) GiveUp(blank, needs);
    for (const Report& report : reports_) {
      if (!kinds.contains(report.kind)) continue;
      Answer answer = blank;
      answer.source = &report;
      if (const absl::string_view figure = FigureFor(kind, report); !figure.empty())
        answer.figure = figure;
      answer.value = KnownFigure(report, answer.figure);
      const std::string doubt = DoubtAbout(report, answer.figure);
      if (answer.value &&
          (kind.is_minimum ? *answer.value < limit.value : *answer.value > limit.value)) {
        Fail(answer, kLimitExceeded,
             absl::StrCat(LabelOf(report, answer.figure), " is ",
                          HumanValue(*answer.value, kind.unit), ", ",
                          kind.is_minimum ? "below" : "above", " --", kind.flag, " ",
                          HumanValue(limit.value, kind.unit), "."));
      } else if (answer.value && doubt.empty()) {
        Record(answer, CheckResult::kPassed);
      } else {
        GiveUp(answer, doubt.empty() ? needs : doubt);
      }
    }
  }

  void Hold(const Baseline& baseline) {
    const size_t earlier = answers_.size();
    const Answer blank = {.check = "max-regression",
                          .unit = Unit::kPercent,
                          .limit = baseline.max_regression_percent};
    for (const auto& [base, next] : PairSources(baseline.reports, reports_)) {
      if (next->FindTable("ops") == nullptr) continue;
      if (base != nullptr) {
        HoldPair(*base, *next, blank);
      } else {
        result_.diagnostics.Note(absl::StrCat("the baseline has no ", next->kind, " source for ",
                                              Location(*next), " to be compared with"));
      }
    }
    if (answers_.size() == earlier)
      GiveUp(blank, baseline.reports.empty() ? "No baseline could be read." : kNeedsBothSides);
    std::set<absl::string_view> lost_kinds;
    for (const Report& base : baseline.reports) {
      Introduce(base, "In the baseline: ");
      if (answers_[earlier].source != nullptr && base.FindFigure("step_time_us") &&
          std::ranges::count(reports_, base.kind, &Report::kind) == 0 &&
          lost_kinds.insert(base.kind).second)
        GiveUp(blank,
               absl::StrCat("The baseline has a ", base.kind, " source, and this run none."));
    }
  }

  // Where something else was asked, this check has a row only if it does not pass.
  void HoldErrors() {
    const bool is_only_check = answers_.empty();
    for (const Report& report : reports_) {
      Answer answer = {.source = &report, .check = "error-findings", .value = 0};
      for (Finding finding : report.findings) {
        if (finding.severity != Severity::kError) continue;
        if (IsAllowed(finding)) finding.severity = Severity::kWarning;
        if (finding.severity == Severity::kError) ++*answer.value;
        Add(&report, std::move(finding));
      }
      const bool is_held = std::ranges::count(answers_, &report, &Answer::source) > 0;
      const std::string doubt = is_held ? "" : DoubtAbout(report, is_only_check ? kNoError : "");
      if (answer.value > 0) {
        Record(answer, CheckResult::kFailed);
      } else if (!doubt.empty()) {
        GiveUp(answer, doubt);
      } else if (is_only_check) {
        Record(answer, CheckResult::kPassed);
      }
    }
  }

  Verdict Finish() && {
    std::ranges::stable_sort(answers_, std::greater(), &Answer::outcome);
    std::ranges::stable_sort(result_.findings, std::greater(), &Finding::severity);
    const auto count = [&](CheckResult outcome) {
      return std::ranges::count(answers_, outcome, &Answer::outcome);
    };
    CheckResult outcome = CheckResult::kUnanswered;
    if (!result_.diagnostics.has_failure() && !answers_.empty()) outcome = answers_[0].outcome;
    result_.subtitle =
        absl::StrCat(outcome == CheckResult::kPassed   ? "PASSED"
                     : outcome == CheckResult::kFailed ? "FAILED"
                                                       : "INCOMPLETE",
                     ": ", count(CheckResult::kPassed), " passed, ", count(CheckResult::kFailed),
                     " failed, ", count(CheckResult::kUnanswered), " unanswered",
                     result_.diagnostics.has_failure() ? "; some input could not be read." : ".");
    result_.tables.push_back(AnswerTable());
    if (op_changes_) result_.tables.push_back(*std::move(op_changes_));
    return {outcome, std::move(result_)};
  }

 private:
  // The first of the limit's figures that the source has or should have. It is empty if none is.
  absl::string_view FigureFor(const LimitKind& kind, const Report& report) const {
    for (const absl::string_view figure : {kind.figure, kind.second_figure}) {
      if (report.FindFigure(figure)) return figure;
    }
    const bool lacks_figure =
        !kind.unknown_code.empty() &&
        std::ranges::count(report.findings, kind.unknown_code, &Finding::code) > 0;
    if (!lacks_figure) return "";
    return kind.second_figure.empty() ? kind.figure : kind.second_figure;
  }

  std::string DoubtAbout(const Report& report, absl::string_view figure) const {
    const Finding* doubt = DoubtOn(report, figure, demands_.allowed_findings);
    return doubt == nullptr ? "" : absl::StrCat(doubt->message, " [", doubt->code, "]");
  }

  // A limit on NaNs says itself how many are allowed.
  bool IsAllowed(const Finding& finding) const {
    return std::ranges::count(demands_.allowed_findings, finding.code) > 0 ||
           (finding.code == "first_nonfinite" &&
            std::ranges::any_of(demands_.limits, [](const Limit& limit) {
              return limit.kind->figure == "nonfinite_values";
            }));
  }

  void HoldPair(const Report& base, const Report& next, Answer answer) {
    answer.source = &next;
    result_.diagnostics.Note(absl::StrCat(next.name, " was compared with ", Location(base)));
    if (const std::string other = DifferenceInSize(base, next); !other.empty())
      return GiveUp(answer, other);
    if (const std::string doubt = DoubtAbout(next, ""); !doubt.empty())
      return GiveUp(answer, doubt);
    if (const std::string doubt = DoubtAbout(base, ""); !doubt.empty())
      return GiveUp(answer, "In the baseline: " + doubt);
    const StepStatistics before(base, next);
    const StepStatistics after(next, base);
    std::vector<FigureVerdict> verdicts = JudgeRegression(before, after, answer.limit);
    if (verdicts.empty()) return GiveUp(answer, kNeedsBothSides);
    DoubtHostTimes(before, after, demands_, verdicts);

    // The figures tell one story, so only the first with the deciding result gets a finding. One
    // that has surely risen decides, whatever the others leave open.
    auto deciding = std::ranges::find(verdicts, CheckResult::kFailed, &FigureVerdict::result);
    if (deciding == verdicts.end())
      deciding = std::ranges::max_element(verdicts, {}, [](const FigureVerdict& verdict) {
        return std::pair(verdict.result, !verdict.reason.empty());
      });
    WorkerPool this_thread(1);
    const Report diff = Diff(base, next, this_thread);
    for (const FigureVerdict& verdict : verdicts) {
      answer.figure = verdict.figure;
      answer.value = verdict.percent;
      if (&verdict != &*deciding) {
        if (verdict.result <= deciding->result) Record(answer, verdict.result);
      } else if (verdict.result == CheckResult::kFailed) {
        Fail(answer, kRegression, verdict.reason + LikelyCause(before, after) + Culprits(diff));
        if (!op_changes_) op_changes_ = *diff.FindTable("op_changes");
      } else if (verdict.result == CheckResult::kUnanswered) {
        GiveUp(answer, verdict.reason,
               verdict.percent ? "Record both sides again in one job, with more steps." : "");
      } else {
        Record(answer, CheckResult::kPassed);
        if (!verdict.reason.empty())
          Add(&next, kWithinNoise.Raise({.severity = Severity::kWarning,
                                         .message = verdict.reason,
                                         .subject = std::string(verdict.figure)}));
      }
    }
    for (const Finding& finding : diff.findings) {
      if (finding.code == kDifferentSteps.code || finding.code == kMoreStalls.code ||
          finding.code == kComparedPerBatch.code)
        Add(&next, finding);
    }
  }

  void Introduce(const Report& report, absl::string_view lead) {
    KeepFailures(report.diagnostics);
    for (const Finding& finding : report.findings) {
      if (IsWorthShowing(finding))
        Add(&report, {.code = finding.code,
                      .severity = std::min(finding.severity, Severity::kWarning),
                      .message = absl::StrCat(lead, finding.message),
                      .advice = finding.advice,
                      .subject = finding.subject,
                      .location = finding.location});
    }
  }

  void KeepFailures(const Diagnostics& diagnostics) {
    for (Diagnostic& diagnostic : diagnostics.entries()) {
      if (diagnostic.is_failure) result_.diagnostics.Add(std::move(diagnostic));
    }
  }

  void Add(const Report* source, Finding finding) {
    if (source != nullptr && reports_.size() > 1) {
      finding.message = absl::StrCat(Location(*source), ": ", finding.message);
    }
    result_.findings.push_back(std::move(finding));
  }

  void Record(Answer answer, CheckResult outcome) {
    answer.outcome = outcome;
    answers_.push_back(answer);
  }

  void Fail(const Answer& answer, const Rule& rule, std::string message) {
    Record(answer, CheckResult::kFailed);
    Add(answer.source, rule.Raise({.severity = Severity::kError,
                                   .message = std::move(message),
                                   .subject = std::string(answer.figure)}));
  }

  void GiveUp(const Answer& answer, absl::string_view reason, std::string advice = "") {
    Record(answer, CheckResult::kUnanswered);
    Add(answer.source,
        kLimitUnanswered.Raise({.severity = Severity::kError,
                                .message = absl::StrCat(answer.check == "error-findings"
                                                            ? "The check for errors"
                                                            : absl::StrCat("--", answer.check),
                                                        " cannot be answered. ", reason),
                                .advice = std::move(advice),
                                .subject = std::string(answer.figure)}));
  }

  Table AnswerTable() const {
    Table table({.name = "checks",
                 .title = "Checks",
                 .columns = {{"result"},
                             {"check"},
                             {"figure"},
                             {"measured"},
                             {"allowed"},
                             {"value", Unit::kNone, true},
                             {"limit", Unit::kNone, true},
                             {"source", Unit::kNone, reports_.size() == 1},
                             {"input", Unit::kNone, true}},
                 .overview_rows = 50});
    for (const Answer& answer : answers_) {
      const bool has_source = answer.source != nullptr;
      const std::string measured = answer.value ? HumanValue(*answer.value, answer.unit) : "";
      const std::string input = has_source ? Location(*answer.source) : "";
      table.AddRow({kOutcomeNames[static_cast<size_t>(answer.outcome)], answer.check,
                    TextOrUnknown(answer.figure), TextOrUnknown(measured),
                    HumanValue(answer.limit, answer.unit), answer.value, answer.limit,
                    has_source ? Cell(answer.source->name) : Cell(), TextOrUnknown(input)});
    }
    return table;
  }

  absl::Span<const Report> reports_;
  const Demands& demands_;
  std::vector<Answer> answers_;
  std::optional<Table> op_changes_;  // Of the first source that regressed.
  Report result_ = {.kind = "check", .name = "check"};
};

}  // namespace

Verdict Check(absl::Span<const Report> reports, const Demands& demands,
              const Diagnostics& problems) {
  Checker checker(reports, demands, problems);
  for (const Limit& limit : demands.limits) checker.Hold(limit);
  if (demands.baseline) checker.Hold(*demands.baseline);
  checker.HoldErrors();
  return std::move(checker).Finish();
}

}  // namespace tbforge::compare
