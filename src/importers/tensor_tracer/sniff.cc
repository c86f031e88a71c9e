#include "importers/tensor_tracer/sniff.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/gzip.h"
#include "base/mapped_file.h"
#include "base/records.h"
#include "base/text_file.h"
#include "importers/tensor_tracer/events.h"
#include "importers/tensor_tracer/lines.h"
#include "importers/tensor_tracer/text_scanner.h"
#include "importers/tensor_tracer/tracer_report.h"

namespace tbforge::tensor_tracer {
namespace {

// Data, source and prose that are not worth a search unless the user names them. The last kinds
// may even quote a record.
bool IsNoLog(const std::filesystem::path& path) {
  constexpr auto kExtensions = std::to_array<absl::string_view>(
      {".csv", ".tsv", ".json", ".jsonl", ".pb", ".pbtxt", ".tar", ".tfrecord", ".xml", ".svg",
       ".html", ".js", ".ipynb", ".py", ".cc", ".h", ".md", ".rst"});
  const std::string extension = (path.extension() == ".gz" ? path.stem() : path).extension();
  return std::ranges::count(kExtensions, extension) > 0;
}

bool LooksLikeText(absl::string_view bytes) {
  std::string storage;
  const absl::string_view head = DecodeText(bytes.substr(0, FoundFile::kHeadBytes), storage);
  const auto is_binary = [](char c) { return c >= 0 && c < '\a'; };
  return std::ranges::count_if(head, is_binary) * 100 <= std::ssize(head);
}

bool IsNamedLikeLog(const FoundFile& file) {
  const std::string name = file.path.filename();
  return file.is_named ||
         std::ranges::any_of(std::array{"log", "err", "out", "txt", "trace"},
                             [&](const char* word) { return absl::StrContains(name, word); });
}

// A log that is emptied while its writer runs, as logrotate does it, goes on after a hole of zeros.
absl::string_view AfterHole(absl::string_view text) {
  return text.substr(std::min(text.find_first_not_of('\0'), text.size()));
}

void SniffEvents(FoundFile& file, Sniffed& sniffed) {
  constexpr size_t kLeadingRecords = 16;
  const bool has_tracer_name = file.path.extension() == ".tensor_tracer";
  const bool is_likely = has_tracer_name || file.is_named;
  if (!is_likely && !absl::StrContains(file.Head(), "tensor_tracer_summary")) return;
  if (has_tracer_name) sniffed.kind = FileKind::kEmptyEvents;
  const absl::StatusOr<MappedFile> mapped = MappedFile::Open(file.path);
  if (!mapped.ok()) return;
  if (auto hash = FindTracerHash(mapped->bytes(), is_likely ? SIZE_MAX : kLeadingRecords)) {
    sniffed.kind = FileKind::kEvents;
    sniffed.hash = *std::move(hash);
  }
}

// The core, if `line` belongs to a compact or an inspect record.
std::optional<int64_t> CoreOfRow(const Line& line) {
  if (const auto* header = std::get_if<CompactHeader>(&line)) return header->core;
  const auto* inspect = std::get_if<InspectLine>(&line);
  if (inspect == nullptr || (inspect->mode.empty() && !inspect->value)) return std::nullopt;
  return inspect->core.value_or(0);
}

void SniffText(Sniffed& sniffed) {
  const absl::StatusOr<TextFile> file = TextFile::Open(sniffed.path);
  if (!file.ok() || !LooksLikeText(AfterHole(file->text()))) return;
  LineReader lines(file->text());
  const char* released = file->text().data();
  bool is_at_start = true;
  int64_t body_due_by = 0;  // A header with only an index is too plain to count without its body.
  for (absl::string_view text; lines.Next(text);) {
    if (absl::StripAsciiWhitespace(text).empty()) continue;
    const Line line = ParseLine(text);
    const std::optional<int64_t> core = CoreOfRow(line);
    if (core || (lines.number() <= body_due_by && FindListEnd(text))) {
      sniffed.kind = core && is_at_start ? FileKind::kCoreRows : FileKind::kTextRecords;
      sniffed.core = core.value_or(0);
      return;
    }
    const auto* header = std::get_if<TensorHeader>(&line);
    if (header != nullptr && !header->name.empty()) {
      sniffed.kind = FileKind::kTextRecords;
      return;
    }
    if (header != nullptr) body_due_by = lines.number() + 3;
    if (const auto* report = std::get_if<ReportLine>(&line)) {
      sniffed.has_report = sniffed.has_report || absl::StartsWith(report->text, "!!!!!!!");
    }
    is_at_start = false;
    if (const auto read = static_cast<size_t>(text.data() - released); read > kReleaseBytes) {
      file->Release({released, read});
      released = text.data();
    }
  }
  if (sniffed.has_report) sniffed.kind = FileKind::kTextReport;
}

}  // namespace

Sniffed Sniff(FoundFile& file) {
  Sniffed sniffed = {.path = file.path};
  const std::string name = file.path.filename();
  if (file.size == 0 && file.path.extension() != ".tensor_tracer") return sniffed;
  if (IsTraceFileName(name)) {
    // By the name, so that damage is reported instead of hiding the file.
    const bool is_compact = absl::SimpleAtoi(name.substr(name.find('.') + 1), &sniffed.core);
    sniffed.kind = is_compact ? FileKind::kCoreRows : FileKind::kTextRecords;
  } else if (absl::StartsWith(name, kReportProtoPrefix) || IsReportProto(file.Head())) {
    sniffed.kind = FileKind::kReportProto;
  } else if (StartsWithRecord(file.Head()) ||
             (file.path.extension() == ".tensor_tracer" && absl::StrContains(name, "tfevents"))) {
    SniffEvents(file, sniffed);
  } else if (file.is_named || !IsNoLog(file.path)) {
    // Looking past the head is costly, so such a file has to be named like a log.
    const bool hides_text = IsGzip(file.Head()) || absl::StartsWith(file.Head(), {"\0\0", 2});
    if (hides_text ? IsNamedLikeLog(file) : LooksLikeText(file.Head())) SniffText(sniffed);
  }
  return sniffed;
}

}  // namespace tbforge::tensor_tracer
