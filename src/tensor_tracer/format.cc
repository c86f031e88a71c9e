#include "tensor_tracer/format.h"

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/mapped_file.h"
#include "base/status.h"
#include "base/text_file.h"
#include "report/topics.h"
#include "tensor_tracer/derive.h"
#include "tensor_tracer/discover.h"
#include "tensor_tracer/events.h"
#include "tensor_tracer/sniff.h"
#include "tensor_tracer/stored.h"
#include "tensor_tracer/text_trace.h"

namespace tbforge::tensor_tracer {
namespace {

namespace fs = std::filesystem;

std::string Stored(const Trace& trace) {
  std::string bytes;
  StoreTrace(trace, [&](absl::string_view piece) { bytes.append(piece.data(), piece.size()); });
  return bytes;
}

// Traces are only collected here and joined at the end, which makes any order of merging the same.
class TracerPartial : public Partial {
 public:
  void Add(Trace trace) { traces_.push_back(std::make_shared<const Trace>(std::move(trace))); }

  std::string Serialize() const override {
    std::string bytes;
    for (const auto& trace : traces_) bytes += Stored(*trace);
    return bytes;
  }

  void SerializeInPieces(absl::FunctionRef<void(absl::string_view)> sink) const override {
    for (const auto& trace : traces_) StoreTrace(*trace, sink);
  }

 private:
  void MergeMeasurements(Partial& other) override {
    const auto& others = static_cast<TracerPartial&>(other).traces_;
    traces_.insert(traces_.end(), others.begin(), others.end());
    std::ranges::sort(traces_, [](const auto& a, const auto& b) {
      return a->origin != b->origin ? a->origin < b->origin : Stored(*a) < Stored(*b);
    });
  }

  std::shared_ptr<const Trace> Whole(Diagnostics& notes) const {
    if (traces_.size() == 1) return traces_[0];
    std::vector<const Trace*> parts;
    parts.reserve(traces_.size());
    for (const auto& trace : traces_) parts.push_back(trace.get());
    return std::make_shared<const Trace>(Join(parts, notes));
  }

  void Derive(const Options& options, WorkerPool& pool, Report& report) const override {
    const std::shared_ptr<const Trace> trace = Whole(report.diagnostics);
    report.wall_time = trace->wall_time;
    if (trace->executions() == 0) {
      report.subtitle = "No traced step";
      report.findings.push_back(
          {.code = "nonfinite_unknown",
           .message = "The tracer opened its file but wrote no values.",
           .advice = "It writes in batches: let training run longer, or end it cleanly."});
      return;
    }
    absl::StatusOr<Flags> flags = ParseFlags(options);
    report.diagnostics.FailIfError(flags.status());
    if (!flags.ok()) flags = Flags();
    report.diagnostics.Merge(flags->notes);
    if (!flags->mode.empty() && flags->mode != trace->mode) {
      report.diagnostics.Note(absl::StrCat("the files show ", trace->mode, " mode, not ",
                                           flags->mode, " as in ", flags->origin));
    }
    const View view(trace, *flags, options.first_step, report.diagnostics);
    const Survey survey = TakeSurvey(view, pool);
    AddDiagnosis(view, survey, report);
    AddTables(view, survey, report);
    report.graph.graph_def = trace->graph_def;
    if (view.tensors().empty()) return;
    const auto budget = static_cast<size_t>(std::max(options.max_tags, 1));
    AddTopics({[&](Report& part) { AddSeries(view, survey, budget, pool, part); },
               [&](Report& part) { AddHeatMap(view, survey, pool, part); },
               [&](Report& part) { AddHistograms(view, survey, budget / 4, part); }},
              pool, report);
  }

  std::vector<std::shared_ptr<const Trace>> traces_;
};

absl::Status ScanFile(const fs::path& path, Reading& reading, TextRecords& records) {
  ASSIGN_OR_RETURN(const TextFile file, TextFile::Open(path));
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
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(sniffed.path));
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
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(path));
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
  const bool has_other_cores = fs::exists(paths[0].parent_path() / "compact_trace.1", error);
  absl::StatusOr<Trace> trace = AssembleText(std::move(records), has_other_cores, reading);
  if (trace.ok() && trace->executions() > 0) return trace;
  std::string cause =
      absl::StrCat(paths[0].string(), ": ",
                   trace.ok() ? "holds no whole Tensor Tracer record" : trace.status().message());
  if (trace.ok() && reading.diagnostics.has_failure()) {
    absl::StrAppend(&cause, " (", reading.diagnostics.entries()[0].message, ")");
  }
  return absl::DataLossError(cause);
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

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& options) const override {
    return DiscoverTraces(files, options);
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& context) const override {
    ASSIGN_OR_RETURN(const Flags flags, ParseFlags(context.options));
    auto partial = std::make_unique<TracerPartial>();
    Reading reading = {flags, context.pool, partial->diagnostics};
    Part record_files;
    bool is_events = false;
    uint64_t file_bytes = 0;
    for (const fs::path& path : part) {
      std::error_code error;
      const uint64_t size = fs::file_size(path, error);
      FoundFile file = {.path = path, .size = error ? 0 : size, .is_named = true};
      const Sniffed sniffed = Sniff(file);
      if (record_files.empty() ||
          (sniffed.kind == FileKind::kCoreRows && path != context.options.tracer_report)) {
        record_files.push_back(path);
        is_events = sniffed.kind == FileKind::kEvents || sniffed.kind == FileKind::kEmptyEvents;
      } else {
        reading.diagnostics.FailIfError(ReadReport(sniffed, reading));
      }
      file_bytes += file.size;
    }
    if (record_files.empty()) return absl::InvalidArgumentError("no Tensor Tracer file was given");
    if (context.options.tracer_flags_from_environment) {
      NoteEnvironment(part, flags, reading.diagnostics);
    }
    ASSIGN_OR_RETURN(Trace trace, is_events ? ReadEventFile(part[0], reading)
                                            : ReadTextFiles(record_files, reading));
    context.on_progress(file_bytes);
    trace.origin = part[0].filename();
    partial->Add(std::move(trace));
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized) const override {
    ASSIGN_OR_RETURN(std::vector<Trace> traces, LoadTraces(serialized));
    auto partial = std::make_unique<TracerPartial>();
    for (Trace& trace : traces) partial->Add(std::move(trace));
    return partial;
  }
};

}  // namespace

const Format& GetFormat() {
  static const TracerFormat format;
  return format;
}

std::unique_ptr<Partial> MakePartial(Trace trace) {
  auto partial = std::make_unique<TracerPartial>();
  partial->Add(std::move(trace));
  return partial;
}

}  // namespace tbforge::tensor_tracer
