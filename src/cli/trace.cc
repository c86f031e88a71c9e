#include "export/trace.h"

#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/shared.h"
#include "export/wording.h"
#include "logdir/discover.h"
#include "xplane/format.h"
#include "xplane/trace/export.h"

namespace tbforge {
namespace {

absl::StatusOr<trace::FileFormat> ParseTraceFormat(const Arguments& arguments,
                                                   absl::string_view output) {
  const bool is_gzipped = absl::ConsumeSuffix(&output, ".gz");
  const std::string extension = std::filesystem::path(std::string(output)).extension();
  const std::string format = arguments.Text("format").value_or(extension);
  if (format == "json" || format == ".json") {
    return trace::FileFormat{trace::Encoding::kChromeJson, is_gzipped};
  }
  for (const char* name : {"perfetto", ".pftrace", ".perfetto-trace", ".perfetto", ".pb"}) {
    if (format == name) return trace::FileFormat{trace::Encoding::kPerfetto, is_gzipped};
  }
  return absl::InvalidArgumentError(
      "end the output's name in .pftrace, .json or .json.gz, or give --format");
}

absl::StatusOr<std::optional<xplane::StepRange>> ParseStepRange(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.Text("steps");
  if (!text) return std::nullopt;
  const std::vector<absl::string_view> ends = absl::StrSplit(*text, ':');
  const auto parse = [](absl::string_view end, int64_t& number) {
    return end.empty() || absl::SimpleAtoi(end, &number);
  };
  xplane::StepRange range;
  if (!text->empty() && ends.size() <= 2 && parse(ends.front(), range.first) &&
      parse(ends.back(), range.last) && range.first <= range.last) {
    return range;
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "--steps takes FIRST:LAST, such as 10:12, 10: or just 10, not '", Printable(*text), "'"));
}

// A folder will do if it holds just one dump.
absl::StatusOr<std::string> FindOneDump(const Arguments& arguments, Diagnostics& diagnostics) {
  constexpr size_t kMostListed = 20;
  ASSIGN_OR_RETURN(const std::vector<std::string> paths, ParsePaths(arguments));
  ASSIGN_OR_RETURN(const Discovery discovery, Discover(paths, Options()));
  diagnostics.Merge(discovery.problems);
  const Format& format = xplane::GetFormat();
  std::vector<std::string> dumps;
  for (const FoundSource& found : discovery.sources) {
    if (found.format != &format) continue;
    for (std::string& input : found.Inputs()) dumps.push_back(std::move(input));
  }
  if (dumps.size() == 1) return dumps[0];
  if (dumps.empty()) {
    ComplainOfFailures(diagnostics);
    return absl::NotFoundError(absl::StrCat(paths[0], ": no dump is there. A trace is made from ",
                                            format.recording_hint()));
  }
  return absl::InvalidArgumentError(
      absl::StrCat(paths[0], " holds ", dumps.size(), " dumps, and a trace shows one. Name it:\n  ",
                   absl::StrJoin(absl::MakeConstSpan(dumps).subspan(0, kMostListed), "\n  "),
                   dumps.size() > kMostListed ? "\n  ..." : ""));
}

absl::StatusOr<ExitCode> RunTrace(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const std::string output, ParseOutputPath(arguments, "output"));
  if (output.empty()) return absl::InvalidArgumentError("give the file to write with -o FILE");
  ASSIGN_OR_RETURN(const trace::FileFormat format, ParseTraceFormat(arguments, output));
  ASSIGN_OR_RETURN(const auto steps, ParseStepRange(arguments));
  ASSIGN_OR_RETURN(const int jobs, ParseJobs(arguments));
  Diagnostics diagnostics;
  ASSIGN_OR_RETURN(const std::string input, FindOneDump(arguments, diagnostics));
  if (std::error_code error;
      xplane::HostOfDumpName(output) || std::filesystem::equivalent(input, output, error)) {
    return absl::InvalidArgumentError(
        absl::StrCat(output, ": the trace cannot take a dump's name"));
  }

  WorkerPool pool(jobs);
  ASSIGN_OR_RETURN(xplane::Dump dump, xplane::Dump::Open(input, pool, diagnostics));
  ASSIGN_OR_RETURN(const auto writer, trace::Writer::Create(output, format, pool));
  const absl::StatusOr<int64_t> count =
      xplane::ExportTrace(dump, steps, pool, *writer, diagnostics);
  const ExitCode code = ComplainOfFailures(diagnostics);
  RETURN_IF_ERROR(count.status());
  RETURN_IF_ERROR(writer->Publish());
  for (const Diagnostic& note : diagnostics.entries()) {
    if (!note.is_failure) std::cerr << "tbforge: " << Printable(Describe(note)) << "\n";
  }
  std::cerr << "Wrote " << Counted(*count, "event") << " to " << Printable(output)
            << ". Open it at https://ui.perfetto.dev\n";
  return code;
}

}  // namespace

Command TraceCommand() {
  return {
      .name = "trace",
      .summary = "Write a dump's timeline for Perfetto or Chrome",
      .operands = "DUMP -o FILE",
      .description =
          "DUMP is a *.xplane.pb file, or a folder that holds just one. Every event is written, "
          "with arrows from launches to their kernels.\n"
          "FILE's name gives the format: .pftrace for Perfetto's protobuf, which suits large "
          "dumps best, or .json for Chrome's. Add .gz to compress either.",
      .min_operands = 1,
      .max_operands = 1,
      .flags = {{"output", "FILE", "The file to write.", 'o'},
                {"steps", "A:B",
                 "Keep only what overlaps steps A to B, both included. Either end may be left "
                 "out, and one number is one step."},
                {"format", "FORMAT", "Default: by FILE's name.", 0, {"json", "perfetto"}},
                {"jobs", "N", "The number of threads. Default: one per core.", 'j'}},
      .examples = {{"tbforge trace logs -o logs.pftrace", "See the whole profile in Perfetto."},
                   {"tbforge trace host0.xplane.pb --steps 10:12 -o steps.json.gz",
                    "Cut out three steps."}},
      .run = RunTrace,
  };
}

}  // namespace tbforge
