// Flags and steps that several commands have in common.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "cli/command.h"
#include "logdir/analyze.h"
#include "report/options.h"
#include "report/report.h"

namespace tbforge {

Flag JobsFlag();
// `own`, followed by the flag of each option that any format has, and --jobs.
std::vector<Flag> WithAnalysisFlags(std::vector<Flag> own);

absl::StatusOr<Options> ParseOptions(const Arguments& arguments);
absl::StatusOr<int> ParseJobs(const Arguments& arguments);

// The Python package acts on --engine ray itself; here, ParsePaths says what to install.
Flag EngineFlag();

// The operands. They may be left out if an option says where to look.
absl::StatusOr<std::vector<std::string>> ParsePaths(const Arguments& arguments);

// Empty if the flag is not given.
absl::StatusOr<std::string> ParseOutputPath(const Arguments& arguments, const std::string& flag);

// The Reports under `paths`, by the analysis flags. NotFound if there is none at all.
absl::StatusOr<SourceReports> AnalyzePaths(absl::Span<const std::string> paths,
                                           const Arguments& arguments,
                                           KeepPartials keep = KeepPartials::kNo);

// The same for each of `paths` by itself. They are read side by side.
absl::StatusOr<std::vector<SourceReports>> AnalyzeEachPath(absl::Span<const std::string> paths,
                                                           const Arguments& arguments);

// Print on stderr what failed, and return the exit code that it calls for.
ExitCode ComplainOfFailures(const Diagnostics& diagnostics);
ExitCode ComplainOfFailures(const SourceReports& analysis);
// The same for the problems of a search, whose notes name files that could not be used.
ExitCode ComplainOfProblems(const Diagnostics& problems);

// --format, --table and --engine.
std::vector<Flag> PrintFlags();

// Prints on stdout as PrintFlags ask. InvalidArgument if no report has a table that is named.
absl::Status PrintReports(absl::Span<const Report> reports, const Arguments& arguments);

// The width of the terminal that `descriptor` leads to, or 0 if there is none.
size_t TerminalWidth(int descriptor);

}  // namespace tbforge
