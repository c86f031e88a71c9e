#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "cli/command.h"
#include "cli/html.h"
#include "cli/shared.h"

namespace tbforge {
namespace {

absl::StatusOr<ExitCode> RunReport(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const std::vector<std::string> paths, ParsePaths(arguments));
  ASSIGN_OR_RETURN(const bool wants_html, WantsHtml(arguments));
  ASSIGN_OR_RETURN(const SourceReports analysis, AnalyzePaths(paths, arguments));
  const ExitCode printed = Complain(wants_html ? PrintReportPage(analysis, arguments)
                                               : PrintReports(analysis.reports, arguments));
  return Worse(printed, ComplainOfFailures(analysis));
}

}  // namespace

Command ReportCommand() {
  return {
      .name = "report",
      .summary = "Print findings, figures and tables; write no file",
      .operands = "PATH...",
      .description =
          "PATH is a logdir, searched at any depth, one input file, or a stored report.pb. Text "
          "and Markdown show the leading rows of each table; JSON and CSV have them all. HTML is "
          "one file with the views of the TensorBoard tab.",
      .flags = WithAnalysisFlags(PrintFlagsWithHtml()),
      .examples = {{"tbforge report logs", "See where the time went, and what to try next."},
                   {"tbforge report logs --table ops --format csv > ops.csv",
                    "Take every op to a spreadsheet."},
                   {"tbforge report logs --format html > report.html",
                    "Make a file to send to someone."},
                   {"tbforge report logs --format json | jq '.sources[].findings'",
                    "Read the findings in a script."}},
      .run = RunReport,
  };
}

}  // namespace tbforge
