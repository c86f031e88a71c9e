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
#include "compare/rules.h"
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

// All that was lost outside the sources, so that the verdict agrees with the exit status.
Diagnostics ProblemsOf(const SourceReports& analysis) {
  Diagnostics problems = analysis.problems;
  for (const std::string& path : analysis.empty_paths)
    problems.Fail(absl::StrCat(path, ": nothing was recognised"));
  return problems;
}

// Also on stderr, since a pipeline often sends stdout to a file.
ExitCode ComplainOfVerdict(const compare::Verdict& verdict) {
  for (const Finding& finding : verdict.report.findings) {
    if (finding.code == compare::kLimitUnanswered.code)
      Complain(absl::UnknownError(finding.message));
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
  Diagnostics problems = ProblemsOf(analysis);

  SourceReports base;
  compare::Demands demands = {.limits = limits, .allowed_findings = arguments.All("allow")};
  if (baseline_path) {
    // The other limits are still worth an answer if the baseline is missing.
    absl::StatusOr<SourceReports> found = AnalyzePaths({*baseline_path}, arguments);
    code = Worse(code, found.ok() ? ComplainOfFailures(*found) : Complain(found.status()));
    if (found.ok()) base = *std::move(found);
    problems.Merge(ProblemsOf(base));
    demands.baseline = {base.reports, percent.value_or(compare::kDefaultRegressionPercent)};
  }
  const compare::Verdict verdict = compare::Check(analysis.reports, demands, problems);
  code = Worse(code, Complain(PrintReports({&verdict.report, 1}, arguments)));
  return Worse(code, ComplainOfVerdict(verdict));
}

std::vector<Flag> CheckFlags() {
  std::vector<Flag> flags = {
      {"baseline", "PATH", "A run, or its stored report.pb, to compare with."},
      {"max-regression", "PERCENT",
       "How much longer than the baseline's the median step, its period, the mean period and the "
       "device time may be. Default: 10%."},
      {.name = "allow",
       .value_name = "FINDING",
       .help = "A finding, such as out_of_memory or truncated_profile, that should not keep the "
               "run from passing. May be repeated.",
       .is_repeated = true}};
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
          "keep every limit. A finding of error severity, such as a NaN or a lack of memory, "
          "fails unless --allow names it.\n"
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
