#include "cli/shared.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <set>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/option_flags.h"
#include "export/wording.h"
#include "export/writers.h"
#include "importers/formats.h"

namespace tbforge {
namespace {

constexpr size_t kWidthWithoutTerminal = 120;

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

absl::Status CheckLocal(absl::Span<const std::string> paths) {
  for (const std::string& path : paths) {
    if (path.empty()) return absl::InvalidArgumentError("a path is empty");
    std::error_code error;
    if (!absl::StrContains(path, "://") || std::filesystem::exists(path, error)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        Printable(path),
        ": this program reads and writes local files. For gs:// and s3://, install the Python "
        "package with pip install '.[gcs]' or '.[s3]' in tbforge's source folder, and run "
        "python -m tbforge"));
  }
  return absl::OkStatus();
}

absl::Status CheckTableNames(absl::Span<const Report> reports, absl::Span<const std::string> named,
                             bool with_trees) {
  std::set<absl::string_view> known;
  for (const Report& report : reports) {
    for (const Table& table : report.tables) known.insert(table.name());
    for (const Tree& tree : report.trees) {
      if (with_trees) known.insert(tree.name);
    }
  }
  if (known.empty()) return absl::OkStatus();  // Nothing could be read, which is the real news.
  for (const std::string& name : named) {
    if (known.contains(name)) continue;
    return absl::InvalidArgumentError(absl::StrCat("this input has no table '", Printable(name),
                                                   "'; it has ", absl::StrJoin(known, ", ")));
  }
  return absl::OkStatus();
}

ReadContext ContextFor(const Arguments& arguments, const Options& options, WorkerPool& pool) {
  return {
      .options = options,
      .pool = pool,
      .with_timeline = arguments.Text("format") == "html" ? WithTimeline::kYes : WithTimeline::kNo};
}

absl::StatusOr<SourceReports> UnlessEmpty(absl::StatusOr<SourceReports> analysis) {
  if (!analysis.ok() || !analysis->reports.empty()) return analysis;
  ComplainOfProblems(analysis->problems);
  if (analysis->empty_paths.empty()) return absl::DataLossError("nothing could be read");
  return NothingRecognised(analysis->empty_paths);
}

}  // namespace

Flag JobsFlag() { return {"jobs", "N", "The number of threads. Default: one per core.", 'j'}; }

std::vector<Flag> WithAnalysisFlags(std::vector<Flag> own) {
  for (const OptionSpec* option : AllOptions()) own.push_back(FlagOf(*option));
  own.push_back(JobsFlag());
  return own;
}

absl::StatusOr<Options> ParseOptions(const Arguments& arguments) {
  return ParseOptions(arguments, AllOptions());
}

absl::StatusOr<int> ParseJobs(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto jobs, arguments.Integer("jobs", 1, 1024));
  return static_cast<int>(jobs.value_or(WorkerPool::AvailableCores()));
}

Flag EngineFlag() {
  return {"engine",
          "NAME",
          "Where dumps are read; ray needs the Python package. Default: local.",
          0,
          {"local", "ray"}};
}

absl::StatusOr<std::vector<std::string>> ParsePaths(const Arguments& arguments) {
  if (arguments.Text("engine") == "ray") {
    return absl::InvalidArgumentError(
        "--engine ray needs the Python package: pip install '.[ray]' in tbforge's source folder, "
        "and run python -m tbforge");
  }
  RETURN_IF_ERROR(CheckLocal(arguments.operands));
  if (!arguments.operands.empty()) return arguments.operands;
  ASSIGN_OR_RETURN(const Options options, ParseOptions(arguments));
  for (const Format* format : AllFormats()) {
    if (format->FindsInputBy(options)) return std::vector<std::string>{"."};
  }
  return absl::InvalidArgumentError("give a PATH: a logdir, or one input file");
}

absl::StatusOr<std::string> ParseOutputPath(const Arguments& arguments, const std::string& flag) {
  RETURN_IF_ERROR(CheckLocal(arguments.All(flag)));
  std::string path = arguments.Text(flag).value_or("");
  if (path != "-") return path;
  return absl::InvalidArgumentError(absl::StrCat(
      "--", flag,
      " needs a path and cannot write to standard output; './-' names a file called '-'"));
}

namespace {

// Calls work(context) with what the arguments ask for.
template <typename Result>
absl::StatusOr<Result> WithReadContext(absl::Span<const std::string> paths,
                                       const Arguments& arguments, auto work) {
  RETURN_IF_ERROR(CheckLocal(paths));
  ASSIGN_OR_RETURN(const Options options, ParseOptions(arguments));
  ASSIGN_OR_RETURN(const int jobs, ParseJobs(arguments));
  WorkerPool pool(jobs);
  return work(ContextFor(arguments, options, pool));
}

}  // namespace

absl::StatusOr<SourceReports> AnalyzePaths(absl::Span<const std::string> paths,
                                           const Arguments& arguments, KeepPartials keep) {
  return WithReadContext<SourceReports>(paths, arguments, [&](const ReadContext& context) {
    return UnlessEmpty(Analyze(paths, context, keep));
  });
}

absl::StatusOr<std::vector<SourceReports>> AnalyzeEachPath(absl::Span<const std::string> paths,
                                                           const Arguments& arguments) {
  using All = std::vector<SourceReports>;
  return WithReadContext<All>(
      paths, arguments, [&](const ReadContext& context) -> absl::StatusOr<All> {
        std::vector<absl::StatusOr<SourceReports>> results(paths.size());
        context.pool.ForEach(paths.size(),
                             [&](size_t i) { results[i] = Analyze({paths[i]}, context); });
        All all;
        for (absl::StatusOr<SourceReports>& result : results) {
          ASSIGN_OR_RETURN(all.emplace_back(), UnlessEmpty(std::move(result)));
        }
        return all;
      });
}

ExitCode ComplainOfFailures(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.entries()) {
    if (diagnostic.is_failure) Complain(absl::DataLossError(Printable(diagnostic.message)));
  }
  return diagnostics.has_failure() ? ExitCode::kFailed : ExitCode::kDone;
}

ExitCode ComplainOfProblems(const Diagnostics& problems) {
  for (const Diagnostic& note : problems.entries()) {
    if (!note.is_failure) std::cerr << "tbforge: " << Printable(Describe(note)) << "\n";
  }
  return ComplainOfFailures(problems);
}

ExitCode ComplainOfFailures(const SourceReports& analysis) {
  ExitCode code = ComplainOfProblems(analysis.problems);
  for (const Report& report : analysis.reports) {
    code = Worse(code, ComplainOfFailures(report.diagnostics));
  }
  if (analysis.empty_paths.empty()) return code;
  return Complain(NothingRecognised(analysis.empty_paths));
}

std::vector<Flag> PrintFlags() {
  return {
      {"format", "FORMAT", "Default: text.", 0, {"text", "json", "csv", "markdown"}},
      {"table",
       "NAME",
       "Print only this table, with all its rows and columns. May be repeated.",
       0,
       {},
       true},
      EngineFlag(),
  };
}

absl::Status PrintReports(absl::Span<const Report> reports, const Arguments& arguments) {
  const std::string format = arguments.Text("format").value_or("text");
  WriteOptions options = {.tables = arguments.All("table"), .width = TerminalWidth(STDOUT_FILENO)};
  RETURN_IF_ERROR(CheckTableNames(reports, options.tables, /*with_trees=*/format != "csv"));
  options.colour =
      options.width != 0 && Environment("NO_COLOR").empty() && Environment("TERM") != "dumb";
  if (options.width == 0 && options.tables.empty()) options.width = kWidthWithoutTerminal;
  const auto write = format == "json"       ? WriteJson
                     : format == "csv"      ? WriteCsv
                     : format == "markdown" ? WriteMarkdown
                                            : WriteText;
  write(reports, options, std::cout);
  return absl::OkStatus();
}

size_t TerminalWidth(int descriptor) {
  winsize size = {};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col != 0 ? size.ws_col : 80;
}

}  // namespace tbforge
