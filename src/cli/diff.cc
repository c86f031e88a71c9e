#include "compare/diff.h"

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/heap.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/html.h"
#include "cli/shared.h"
#include "compare/matching.h"
#include "export/wording.h"

namespace tbforge {
namespace {

// Says which sources of one side take part in no comparison.
void NoteUncompared(const SourceReports& side, absl::Span<const compare::SourcePair> pairs) {
  for (const Report& report : side.reports) {
    const bool is_compared = std::ranges::any_of(pairs, [&](const compare::SourcePair& pair) {
      return pair.base == &report || pair.next == &report;
    });
    if (is_compared) continue;
    std::cerr << "tbforge: not compared: " << Printable(report.name) << " ("
              << Printable(Location(report)) << ")\n";
  }
}

absl::StatusOr<ExitCode> RunDiff(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const std::vector<std::string> paths, ParsePaths(arguments));
  ASSIGN_OR_RETURN(const bool wants_html, WantsHtml(arguments));
  ASSIGN_OR_RETURN(const std::vector<SourceReports> sides, AnalyzeEachPath(paths, arguments));
  const SourceReports& base = sides[0];
  const SourceReports& next = sides[1];
  ExitCode code = ComplainOfFailures(base);
  code = Worse(code, ComplainOfFailures(next));
  std::vector<compare::SourcePair> pairs = compare::PairSources(base.reports, next.reports);
  std::erase_if(pairs, [](const compare::SourcePair& pair) { return pair.base == nullptr; });
  NoteUncompared(base, pairs);
  NoteUncompared(next, pairs);
  if (pairs.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat(arguments.operands[0], " and ", arguments.operands[1],
                     " have no readable sources of the same kind"));
  }
  if (wants_html) return Worse(code, Complain(PrintDiffPage(base, next, pairs, arguments)));
  ASSIGN_OR_RETURN(const int jobs, ParseJobs(arguments));
  WorkerPool pool(jobs);
  ReturnFreeHeap();
  std::vector<Report> diffs;
  diffs.reserve(pairs.size());
  for (const auto& [before, after] : pairs) diffs.push_back(compare::Diff(*before, *after, pool));
  return Worse(code, Complain(PrintReports(diffs, arguments)));
}

}  // namespace

Command DiffCommand() {
  return {
      .name = "diff",
      .summary = "Show what changed between two runs, largest first",
      .operands = "BASE NEW",
      .description =
          "BASE and NEW are each a logdir, one input file, or a stored report.pb. Times are per "
          "step, so the captures may differ in length. A change is significant if it stands out "
          "from the spread over steps and the drift of the other ops, and is large enough to "
          "matter to the step.\n"
          "The exit status does not depend on what changed; for that, use 'tbforge check'.",
      .min_operands = 2,
      .max_operands = 2,
      .flags = WithAnalysisFlags(PrintFlagsWithHtml()),
      .examples = {{"tbforge diff logs/before logs/after", "Find the op that made a run slower."},
                   {"tbforge diff main.report.pb logs --format markdown",
                    "Write a comment for a pull request."}},
      .run = RunDiff,
  };
}

}  // namespace tbforge
