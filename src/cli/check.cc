#include "compare/check.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/shared.h"
#include "compare/thresholds.h"
#include "report/quantity.h"

namespace tbforge {
namespace {

absl::StatusOr<std::optional<double>> ParseLimit(const Arguments& arguments, absl::string_view flag,
                                                 Unit unit) {
  const std::optional<std::string> text = arguments.Text(std::string(flag));
  if (!text) return std::nullopt;
  if (const std::optional<double> value = ParseQuantity(*text, unit)) return value;
  return absl::InvalidArgumentError(absl::StrCat("--", flag, " takes ", DescribeQuantity(unit),
                                                 ", not '", Printable(*text), "'"));
}

absl::StatusOr<std::vector<compare::Limit>> ParseLimits(const Arguments& arguments) {
  std::vector<compare::Limit> limits;
  for (const compare::LimitKind& kind : compare::AllLimitKinds()) {
    ASSIGN_OR_RETURN(const auto value, ParseLimit(arguments, kind.flag, kind.unit));
    if (value) limits.push_back({&kind, *value});
  }
  return limits;
}

// Also on stderr, since a pipeline often sends stdout to a file.
ExitCode ComplainOfVerdict(const compare::Verdict& verdict) {
  for (const Finding& finding : verdict.report.findings) {
    if (finding.code == "limit_unanswered") Complain(absl::UnknownError(finding.message));
  }
  if (verdict.outcome == compare::CheckResult::kPassed) return ExitCode::kDone;
  return verdict.outcome == compare::CheckResult::kFailed ? ExitCode::kCheckFailed
                                                          : ExitCode::kFailed;
}

absl::StatusOr<ExitCode> RunCheck(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const std::vector<compare::Limit> limits, ParseLimits(arguments));
  ASSIGN_OR_RETURN(const auto percent, ParseLimit(arguments, "max-regression", Unit::kPercent));
  const std::optional<std::string> baseline_path = arguments.Text("baseline");
  if (percent && !baseline_path) {
    return absl::InvalidArgumentError("--max-regression needs --baseline PATH");
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> paths, ParsePaths(arguments));
  ASSIGN_OR_RETURN(const SourceReports analysis, AnalyzePaths(paths, arguments));
  ExitCode code = ComplainOfFailures(analysis);

  SourceReports base;
  std::optional<compare::Baseline> baseline;
  if (baseline_path) {
    // The other limits are still worth an answer if the baseline is missing.
    absl::StatusOr<SourceReports> found = AnalyzePaths({*baseline_path}, arguments);
    code = Worse(code, found.ok() ? ComplainOfFailures(*found) : Complain(found.status()));
    if (found.ok()) base = *std::move(found);
    baseline = {base.reports, percent.value_or(compare::kDefaultRegressionPercent)};
  }
  const compare::Verdict verdict = compare::Check(analysis.reports, limits, baseline);
  code = Worse(code, Complain(PrintReports({&verdict.report, 1}, arguments)));
  return Worse(code, ComplainOfVerdict(verdict));
}

std::vector<Flag> CheckFlags() {
  std::vector<Flag> flags = {
      {"baseline", "PATH", "A run, or its stored report.pb, to compare with."},
      {"max-regression", "PERCENT",
       "How much longer than the baseline's the median step, its period and its device time may "
       "be. "
       "Default: 10%."}};
  for (const compare::LimitKind& kind : compare::AllLimitKinds()) {
    flags.push_back({std::string(kind.flag),
                     kind.unit == Unit::kMicros    ? "TIME"
                     : kind.unit == Unit::kBytes   ? "SIZE"
                     : kind.unit == Unit::kPercent ? "PERCENT"
                                                   : "N",
                     std::string(kind.help)});
  }
  for (Flag& flag : PrintFlags()) flags.push_back(std::move(flag));
  return WithAnalysisFlags(std::move(flags));
}

}  // namespace

Command CheckCommand() {
  return {
      .name = "check",
      .summary = "Pass or fail a run against limits or a baseline, for pipelines",
      .operands = "PATH...",
      .description =
          "PATH is a logdir, one input file, or a stored report.pb. Every source under it must "
          "keep every limit. With no limit and no baseline, a finding of error severity, such as "
          "a NaN, fails.\n"
          "The exit status is 0 for a pass and 1 for a failure. It is 3 if the data cannot answer "
          "a limit, which is never a pass.",
      .flags = CheckFlags(),
      .examples = {{"tbforge check logs --baseline main.report.pb --max-regression 10%",
                    "Fail a build whose steps have become slower."},
                   {"tbforge check logs --max-step-time 250ms --max-input-wait 5% "
                    "--max-retraces 0",
                    "Hold a run to fixed limits."}},
      .run = RunCheck,
  };
}

}  // namespace tbforge
