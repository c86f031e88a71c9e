#include "importers/tensor_tracer/format.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "base/mapped_file.h"
#include "base/status.h"
#include "base/text_file.h"
#include "importers/tensor_tracer/discover.h"
#include "importers/tensor_tracer/events.h"
#include "importers/tensor_tracer/interpret.h"
#include "importers/tensor_tracer/lines.h"
#include "importers/tensor_tracer/options.h"
#include "importers/tensor_tracer/sniff.h"
#include "importers/tensor_tracer/text_trace.h"
#include "numerics/derive.h"
#include "numerics/masks.h"
#include "numerics/partial.h"
#include "numerics/stored.h"
#include "report/scope.h"
#include "report/topics.h"

namespace tbforge::tensor_tracer {
namespace {

namespace fs = std::filesystem;

absl::Status ScanFile(const fs::path& path, Reading& reading, TextRecords& records) {
  ASSIGN_OR_RETURN(const TextFile file, OpenLog(path, kTracerMarks));
  reading.input_bytes += file.text().size();
  ScanText({path, file.text(), [&](absl::string_view range) { file.Release(range); }}, reading,
           records);
  return file.CheckIntact();
}

absl::Status ReadReport(const Sniffed& sniffed, Reading& reading) {
  if (sniffed.kind != FileKind::kReportProto) {
    TextRecords records;
    RETURN_IF_ERROR(ScanFile(sniffed.path, reading, records));
    // After a restart the last one is current.
    std::move(records.reports.rbegin(), records.reports.rend(),
              std::back_inserter(reading.reports));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::OpenInflated(sniffed.path));
  absl::StatusOr<TracerReport> report = ParseReportProto(file.bytes());
  if (!report.ok()) {
    return absl::DataLossError(
        absl::StrCat(sniffed.path.string(), ": ", report.status().message()));
  }
  report->path = sniffed.path;
  reading.reports.push_back(*std::move(report));
  return file.CheckIntact();
}

absl::StatusOr<Trace> ReadEventFile(const fs::path& path, Reading& reading) {
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::OpenInflated(path));
  reading.input_bytes += file.bytes().size();
  absl::StatusOr<Trace> trace = ReadEvents(
      {path, file.bytes(), [&](absl::string_view range) { file.Release(range); }}, reading);
  reading.diagnostics.FailIfError(file.CheckIntact());
  return trace;
}

absl::StatusOr<Trace> ReadTextFiles(const Part& paths, Reading& reading) {
  TextRecords records;
  for (const fs::path& path : paths) {
    reading.diagnostics.FailIfError(ScanFile(path, reading, records));
  }
  std::error_code error;
  const bool has_other_cores = fs::exists(paths[0].parent_path() / "compact_trace.1", error) ||
                               fs::exists(paths[0].parent_path() / "compact_trace.1.gz", error);
  absl::StatusOr<Trace> trace = AssembleText(std::move(records), has_other_cores, reading);
  if (trace.ok() && trace->executions() > 0) return trace;
  std::string cause =
      absl::StrCat(paths[0].string(), ": ",
                   trace.ok() ? "holds no whole Tensor Tracer record" : trace.status().message());
  if (trace.ok() && reading.diagnostics.has_failure()) {
    absl::StrAppend(&cause, " (", reading.diagnostics.entries()[0].message, ")");
  }
  return reading.diagnostics.is_transient() ? absl::UnavailableError(cause)
                                            : absl::DataLossError(cause);
}

// Says so if the environment, which the user may have forgotten, brought in one of the files.
void NoteEnvironment(const Part& part, const Flags& flags, Diagnostics& diagnostics) {
  std::error_code error;
  if (fs::equivalent(part[0].parent_path() / ".", flags.trace_dir, error)) {
    diagnostics.Note(absl::StrCat("this folder is the trace_dir of ", flags.origin));
  }
  if (!flags.report_file.empty() &&
      part.back().filename() == fs::path(flags.report_file).filename()) {
    diagnostics.Note(absl::StrCat("the report is the report_file of ", flags.origin));
  }
}

class TracerFormat : public Format {
 public:
  absl::string_view kind() const override { return "tensor_tracer"; }

  absl::string_view recording_hint() const override {
    return "Tensor Tracer output (*.tensor_tracer event files, compact_trace.*, trace.all, or a "
           "log with its records): train with TENSOR_TRACER_FLAGS=\"--enable=1 "
           "--trace_mode=summary --trace_dir=DIR\"";
  }

  OptionSpecs options() const override { return {&kTracerFlags, &kTracerReport, &kFirstStep}; }

  bool FindsInputBy(const Options& options) const override {
    return absl::StrContains(options.Text(kTracerFlags), "trace_dir");
  }

  NameRole RoleOfName(absl::string_view file_name) const override {
    const absl::string_view name = absl::StripSuffix(file_name, ".gz");
    if (!IsLogName(file_name) && !absl::EndsWith(name, ".tensor_tracer") &&
        !absl::StartsWith(name, "tensor_tracer_report") && !IsTraceFileName(name))
      return NameRole::kNone;
    // Records have no names without a report, which may lie in another folder.
    return absl::StrContains(name, "report") || absl::EndsWith(name, ".txt") ? NameRole::kCompanion
                                                                             : NameRole::kCandidate;
  }

  bool MayRead(const FileStart& file) const override {
    return MayBeTracerFile(file.plain_name, file.head);
  }
  const LogMarks* log_marks() const override { return &kTracerMarks; }

  bool numbers_its_sources() const override { return true; }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& options) const override {
    return DiscoverTraces(files, options);
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& context) const override {
    ASSIGN_OR_RETURN(const Flags flags, ParseFlags(context.options));
    auto partial = std::make_unique<TracePartial>(Interpret);
    Reading reading = {flags, context.pool, partial->diagnostics};
    Part record_files;
    bool is_events = false;
    uint64_t file_bytes = 0;
    for (const fs::path& path : part) {
      std::error_code error;
      const uint64_t size = fs::file_size(path, error);
      const Sniffed sniffed = SniffNamed(path);
      if (record_files.empty() ||
          (sniffed.kind == FileKind::kCoreRows && path != context.options.Text(kTracerReport))) {
        record_files.push_back(path);
        is_events = sniffed.kind == FileKind::kEvents || sniffed.kind == FileKind::kEmptyEvents;
      } else {
        reading.diagnostics.FailIfError(ReadReport(sniffed, reading));
      }
      file_bytes += error ? 0 : size;
    }
    if (record_files.empty()) return absl::InvalidArgumentError("no Tensor Tracer file was given");
    if (context.options.IsFromEnvironment(kTracerFlags)) {
      NoteEnvironment(part, flags, reading.diagnostics);
    }
    ASSIGN_OR_RETURN(Trace trace, is_events ? ReadEventFile(part[0], reading)
                                            : ReadTextFiles(record_files, reading));
    for (const Tensor& tensor : trace.tensors) {
      if (const absl::Status status = CheckScopeDepth(tensor.name); !status.ok())
        return absl::DataLossError(absl::StrCat(part[0].string(), ": ", status.message()));
    }
    context.on_progress(file_bytes);
    trace.origin = part[0].filename();
    numerics::MarkMasks(trace);
    partial->Add(std::move(trace));
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    return TracePartial::Load(serialized, Interpret);
  }
};

}  // namespace

const Format& GetFormat() {
  static const TracerFormat format;
  return format;
}

std::unique_ptr<Partial> MakePartial(Trace trace) {
  auto partial = std::make_unique<TracePartial>(Interpret);
  partial->Add(std::move(trace));
  return partial;
}

}  // namespace tbforge::tensor_tracer
