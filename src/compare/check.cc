#include "compare/check.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "compare/cause.h"
#include "compare/diff.h"
#include "compare/matching.h"
#include "compare/measurement.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

constexpr auto kOutcomeNames = std::to_array<absl::string_view>({"pass", "fail", "unanswered"});

// What --max-regression holds, wherever both sides have it.
constexpr auto kRegressionFigures = std::to_array<absl::string_view>(
    {"step_time_us", "step_period_us", "device_time_us", "execution_time_us"});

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

absl::string_view FigureFor(const LimitKind& kind, const Report& report) {
  return !report.FindFigure(kind.figure) && report.FindFigure(kind.second_figure)
             ? kind.second_figure
             : kind.figure;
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

// Whether ops whose changes stand out by themselves add more than `percent` to the baseline's step.
bool OpsExplain(const Report& diff, const StepStatistics& base, double percent) {
  const Table& ops = *diff.FindTable("op_changes");
  double added_us = 0;
  for (size_t row = 0; row < ops.size(); ++row) {
    if (ops.At(row, "significant") == Cell(true))
      added_us += ops.At(row, "delta_us").number().value_or(0);
  }
  const std::optional<Measurement> step = base.Figure("step_time_us");
  return step && Percent(added_us, step->value) > percent;
}

class Checker {
 public:
  explicit Checker(absl::Span<const Report> reports) : reports_(reports) {
    for (const Report& report : reports) {
      result_.inputs.insert(result_.inputs.end(), report.inputs.begin(), report.inputs.end());
    }
    KeepFailures(reports);
    ShowGraveFindings(reports, "");
  }

  // A capture without the figure must not hide behind its neighbour that has it.
  void Hold(const Limit& limit) {
    const LimitKind& kind = *limit.kind;
    const Answer blank = {nullptr, kind.flag, kind.figure, kind.unit, std::nullopt, limit.value};
    const std::string needs = absl::StrCat("it needs ", kind.needs);
    std::set<absl::string_view> kinds;
    for (const Report& report : reports_) {
      if (report.FindFigure(FigureFor(kind, report))) kinds.insert(report.kind);
    }
    if (kinds.empty()) GiveUp(blank, needs);
    for (const Report& report : reports_) {
      if (!kinds.contains(report.kind)) continue;
      Answer answer = blank;
      answer.source = &report;
      answer.figure = FigureFor(kind, report);
      answer.value = report.FindFigure(answer.figure);
      if (!answer.value) {
        GiveUp(answer, needs);
      } else if (kind.is_minimum ? *answer.value >= limit.value : *answer.value <= limit.value) {
        Record(answer, CheckResult::kPassed);
      } else {
        Fail(answer, "limit_exceeded",
             absl::StrCat(LabelOf(report, answer.figure), " is ",
                          HumanValue(*answer.value, kind.unit), ", ",
                          kind.is_minimum ? "below" : "above", " --", kind.flag, " ",
                          HumanValue(limit.value, kind.unit), "."));
      }
    }
  }

  void Hold(const Baseline& baseline) {
    KeepFailures(baseline.reports);
    ShowGraveFindings(baseline.reports, "In the baseline: ");
    const size_t earlier = answers_.size();
    Answer blank = {.check = "max-regression",
                    .unit = Unit::kPercent,
                    .limit = baseline.max_regression_percent};
    const absl::string_view needs = "it needs a profile with steps, of one kind, on both sides";
    for (const auto& [base, next] : PairSources(baseline.reports, reports_)) {
      if (next->FindTable("ops") == nullptr) continue;
      if (base == nullptr) {
        result_.diagnostics.Note(absl::StrCat("the baseline has no ", next->kind, " source for ",
                                              Location(*next), " to be compared with"));
        continue;
      }
      blank.source = next;
      if (!HoldPair(*base, *next, blank)) GiveUp(blank, needs);
    }
    blank.source = nullptr;
    if (answers_.size() > earlier) return;
    GiveUp(blank, baseline.reports.empty() ? "no baseline could be read" : needs);
  }

  // Error findings are always shown, but decide only where nothing else was asked.
  void ShowErrors(bool decide) {
    for (const Report& report : reports_) {
      double count = 0;
      for (Finding finding : report.findings) {
        if (finding.severity != Severity::kError) continue;
        ++count;
        if (!decide) finding.severity = Severity::kWarning;
        Add(&report, std::move(finding));
      }
      if (!decide) continue;
      Record({.source = &report, .check = "error-findings", .value = count},
             count > 0 ? CheckResult::kFailed : CheckResult::kPassed);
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
  // False if the two have no time in common.
  bool HoldPair(const Report& base, const Report& next, Answer answer) {
    const StepStatistics before(base, next);
    const StepStatistics after(next, base);
    const Report diff = Diff(base, next);
    const size_t earlier = answers_.size();
    bool has_failed = false;
    for (const absl::string_view figure : kRegressionFigures) {
      const std::optional<Change> change = ChangeOfFigure(before, after, figure);
      answer.figure = figure;
      answer.value.reset();
      if (figure == "device_time_us" && before.Figure(figure) && !after.Figure(figure))
        GiveUp(answer, "the baseline has the time of its devices, and this profile does not");
      if (!change || !change->percent()) continue;
      answer.value = change->percent();
      const std::string rise =
          absl::StrCat(LabelOf(next, figure), " rose ", change->Describe(Unit::kMicros),
                       ", more than --max-regression ", HumanPercent(answer.limit));
      if (*answer.value <= answer.limit) {
        Record(answer, CheckResult::kPassed);
      } else if (!change->Exceeds({}) && !OpsExplain(diff, before, answer.limit)) {
        Record(answer, CheckResult::kPassed);
        Add(&next,
            {.code = "within_noise",
             .severity = Severity::kWarning,
             .message = absl::StrCat(rise, ", but the steps vary so much that this may be chance.",
                                     change->DescribeSpread()),
             .advice = "Profile more steps after the warm-up, on a quiet machine.",
             .subject = std::string(figure)});
      } else {
        const bool is_first = !std::exchange(has_failed, true);
        Fail(answer, "regression",
             absl::StrCat(rise, ".", change->DescribeSpread(),
                          is_first ? LikelyCause(before, after) + Culprits(diff) : ""));
      }
    }
    for (const Finding& finding : diff.findings) {
      if (finding.code == "different_steps" || finding.code == "more_stalls" ||
          finding.code == "compared_per_batch")
        Add(&next, finding);
    }
    if (has_failed && !op_changes_) op_changes_ = *diff.FindTable("op_changes");
    result_.diagnostics.Note(absl::StrCat(next.name, " was compared with ", Location(base)));
    return answers_.size() > earlier;
  }

  // These break no limit, but nobody should read PASSED without them.
  void ShowGraveFindings(absl::Span<const Report> reports, absl::string_view lead) {
    for (const Report& report : reports) {
      for (const Finding& finding : report.findings) {
        if (finding.code == "truncated_profile" || finding.code == "out_of_memory")
          Add(&report, {finding.code, finding.severity, absl::StrCat(lead, finding.message),
                        finding.advice, finding.subject});
      }
    }
  }

  void KeepFailures(absl::Span<const Report> reports) {
    for (const Report& report : reports) {
      for (Diagnostic& diagnostic : report.diagnostics.entries()) {
        if (diagnostic.is_failure) result_.diagnostics.Add(std::move(diagnostic));
      }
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

  void Fail(const Answer& answer, std::string code, std::string message) {
    Record(answer, CheckResult::kFailed);
    Add(answer.source, {.code = std::move(code),
                        .severity = Severity::kError,
                        .message = std::move(message),
                        .subject = std::string(answer.figure)});
  }

  void GiveUp(const Answer& answer, absl::string_view reason) {
    Record(answer, CheckResult::kUnanswered);
    Add(answer.source,
        {.code = "limit_unanswered",
         .severity = Severity::kError,
         .message = absl::StrCat("--", answer.check, " cannot be answered: ", reason, "."),
         .subject = std::string(answer.figure)});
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
  std::vector<Answer> answers_;
  std::optional<Table> op_changes_;  // Of the first source that regressed.
  Report result_ = {.kind = "check", .name = "check"};
};

}  // namespace

Verdict Check(absl::Span<const Report> reports, absl::Span<const Limit> limits,
              const std::optional<Baseline>& baseline) {
  Checker checker(reports);
  for (const Limit& limit : limits) checker.Hold(limit);
  if (baseline) checker.Hold(*baseline);
  checker.ShowErrors(/*decide=*/limits.empty() && !baseline);
  return std::move(checker).Finish();
}

}  // namespace tbforge::compare
