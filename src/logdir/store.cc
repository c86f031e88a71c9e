#include "logdir/store.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/content.h"
#include "base/limits.h"
#include "base/mapped_file.h"
#include "base/publish.h"
#include "base/status.h"
#include "base/text.h"
#include "base/wire.h"
#include "base/wire_writer.h"
#include "base/zstd.h"
#include "importers/formats.h"
#include "logdir/stored_options.h"
#include "proto/report.pb.h"

namespace tbforge {
namespace {

using File = pb::ReportFile;
using DiagnosticList = google::protobuf::RepeatedPtrField<pb::Diagnostic>;

constexpr const char* kMagic = "tbforge.report";
constexpr uint32_t kFormatVersion = 3;

static_assert(static_cast<int>(Unit::kBytesPerSecond) == pb::UNIT_BYTES_PER_SECOND,
              "units are stored by number");

pb::Unit ToProto(Unit unit) { return static_cast<pb::Unit>(unit); }

void Store(const Diagnostics& diagnostics, DiagnosticList& list) {
  for (const Diagnostic& diagnostic : diagnostics.entries()) {
    pb::Diagnostic& stored = *list.Add();
    stored.set_message(diagnostic.message);
    stored.set_count(diagnostic.count);
    stored.set_is_failure(diagnostic.is_failure);
  }
}

pb::Report ToProto(const Report& report) {
  pb::Report stored;
  for (const Finding& finding : report.findings) {
    pb::Report::Finding& added = *stored.add_finding();
    added.set_code(finding.code);
    added.set_severity(std::string(SeverityName(finding.severity)));
    added.set_message(finding.message);
    added.set_advice(finding.advice);
    added.set_subject(finding.subject);
    if (finding.step) added.set_step(*finding.step);
    if (finding.core) added.set_core(*finding.core);
    added.set_location(finding.location);
  }
  Store(report.diagnostics, *stored.mutable_diagnostic());
  return stored;
}

pb::Header MakeHeader(const Measured& measured, const Options& options) {
  pb::Header header;
  header.set_tbforge_version(TBFORGE_VERSION);
  header.set_kind(measured.kind);
  header.set_name(measured.name);
  header.mutable_input()->Add(measured.inputs.begin(), measured.inputs.end());
  for (const auto& [input, outline] : measured.outlines) {
    pb::Header::Outline& added = *header.add_outline();
    added.set_input(input);
    added.set_outline(outline);
  }
  header.set_is_name_given(measured.is_name_given);
  *header.mutable_options() = StoreOptions(OptionsFor(measured.kind, options));
  if (measured.partial != nullptr) {
    Store(measured.partial->diagnostics, *header.mutable_partial_diagnostic());
  }
  Store(measured.unread, *header.mutable_unread());
  return header;
}

void AddHeadline(const Report& report, pb::Header& header) {
  header.set_subtitle(report.Summary());
  header.set_wall_time(report.wall_time);
  if (report.trend_step) header.set_trend_step(*report.trend_step);
  for (const Figure& figure : report.figures) {
    pb::Figure& added = *header.add_figure();
    added.set_name(figure.name);
    added.set_label(figure.label);
    added.set_unit(ToProto(figure.unit));
    added.set_value(figure.value);
  }
}

Diagnostics FromProto(const DiagnosticList& list) {
  constexpr int64_t kMostPlausible = int64_t{1} << 40;  // Sums of them cannot overflow.
  Diagnostics diagnostics;
  for (const pb::Diagnostic& one : list) {
    diagnostics.Add(
        {one.message(), std::clamp<int64_t>(one.count(), 1, kMostPlausible), one.is_failure()});
  }
  return diagnostics;
}

Stored FromProto(const pb::Header& header) {
  Stored stored = {{header.kind(), header.name(), {header.input().begin(), header.input().end()}},
                   LoadOptions(header.options())};
  stored.measured.unread = FromProto(header.unread());
  for (const pb::Header::Outline& one : header.outline())
    stored.measured.outlines[one.input()] = one.outline();
  stored.measured.is_name_given = header.is_name_given();
  Report& headline = stored.headline;
  headline.name = header.name();
  headline.subtitle = header.subtitle();
  headline.wall_time = std::isfinite(header.wall_time()) ? header.wall_time() : 0;
  if (header.has_trend_step()) headline.trend_step = header.trend_step();
  for (const pb::Figure& figure : header.figure()) {
    const int unit = pb::Unit_IsValid(figure.unit()) ? figure.unit() : pb::UNIT_NONE;
    headline.figures.push_back(
        {figure.name(), figure.label(), static_cast<Unit>(unit), figure.value()});
  }
  return stored;
}

// The top level of a ReportFile, found without touching the large fields.
struct Outline {
  uint64_t format_version = 0;
  absl::string_view header;
  std::optional<absl::string_view> partial;
  std::optional<uint64_t> header_xxh3;
  uint64_t partial_xxh3 = 0;
  bool is_packed = false;
  uint64_t unpacked_size = 0;
};

absl::StatusOr<Outline> ReadOutline(absl::string_view bytes) {
  if (!IsReportFile(bytes)) return absl::DataLossError("not a file that tbforge stored");
  Outline outline;
  WireCursor cursor(bytes);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == VarintTag(File::kFormatVersionFieldNumber))
      outline.format_version = field.value;
    if (field.tag == BytesTag(File::kHeaderFieldNumber)) outline.header = field.bytes();
    if (field.tag == BytesTag(File::kPartialFieldNumber)) outline.partial = field.bytes();
    if (field.tag == BytesTag(File::kPackedPartialFieldNumber)) {
      outline.partial = field.bytes();
      outline.is_packed = true;
    }
    if (field.tag == VarintTag(File::kPartialSizeFieldNumber)) outline.unpacked_size = field.value;
    if (field.tag == Fixed64Tag(File::kHeaderXxh3FieldNumber)) outline.header_xxh3 = field.value;
    if (field.tag == Fixed64Tag(File::kPartialXxh3FieldNumber)) outline.partial_xxh3 = field.value;
  }
  if (outline.format_version > kFormatVersion) {
    return absl::UnimplementedError(
        absl::StrCat("its format is version ", outline.format_version,
                     ", which needs a later tbforge than " TBFORGE_VERSION));
  }
  if (!cursor.ok() || !outline.header_xxh3) {
    return absl::DataLossError(absl::StrCat("at offset ", cursor.position() - bytes.data(),
                                            ": the file is cut short or damaged"));
  }
  return outline;
}

absl::Status Refuse(absl::string_view part, absl::string_view file, absl::string_view cause) {
  return absl::DataLossError(
      absl::StrCat("at offset ", part.empty() ? 0 : part.data() - file.data(), ": ", cause));
}

bool MayUnpack(absl::string_view frame, uint64_t size) {
  return size <= kUnpackRatioGraceBytes ||
         (size <= kMaxUnpackedBytes && size / kMaxInflateRatio <= frame.size());
}

absl::StatusOr<pb::Header> ParseHeader(absl::string_view file, const Outline& outline) {
  pb::Header header;
  if (DigestOf(outline.header).xxh3 != outline.header_xxh3 || outline.header.size() > INT_MAX ||
      !header.ParseFromArray(outline.header.data(), static_cast<int>(outline.header.size())))
    return Refuse(outline.header, file, "the header is damaged");
  return header;
}

absl::StatusOr<Stored> ReadStored(
    const std::filesystem::path& path,
    absl::FunctionRef<absl::StatusOr<Stored>(absl::string_view)> parse) {
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::OpenInflated(path));
  absl::StatusOr<Stored> stored = parse(file.bytes());
  RETURN_IF_ERROR(file.CheckIntact());
  if (stored.ok()) return stored;
  return absl::Status(stored.status().code(),
                      absl::StrCat(path.string(), ": ", stored.status().message()));
}

}  // namespace

bool IsReportFile(absl::string_view head) {
  return absl::StartsWith(head,
                          BytesFieldLead(File::kMagicFieldNumber, std::strlen(kMagic)) + kMagic);
}

PreparedReportFile::PreparedReportFile(const Measured& measured, const Options& options)
    : header_(MakeHeader(measured, options)) {
  const Partial* partial = measured.partial.get();
  if (partial == nullptr) return;
  if (partial->is_worth_packing()) {
    Packed packed = PackZstd([partial](PieceSink sink) { partial->SerializeInPieces(sink); });
    partial_size_ = packed.unpacked_size;
    if (MayUnpack(packed.frames, partial_size_)) packed_ = std::move(packed.frames);
  } else {
    // The length comes before the bytes, and the Partial is serialized twice rather than held
    // twice.
    partial->SerializeInPieces([this](absl::string_view piece) { partial_size_ += piece.size(); });
  }
  if (!packed_) unpacked_ = partial;
}

absl::Status PreparedReportFile::Publish(const std::filesystem::path& path,
                                         const Report* report) const {
  File opening;
  opening.set_magic(kMagic);
  opening.set_format_version(kFormatVersion);
  *opening.mutable_header() = header_;
  if (report != nullptr) {
    AddHeadline(*report, *opening.mutable_header());
    *opening.mutable_report() = ToProto(*report);
  }
  if (packed_) opening.set_partial_size(partial_size_);
  return PublishFile(path, [&](PieceSink sink) {
    sink(opening.SerializeAsString());
    if (packed_) sink(BytesFieldLead(File::kPackedPartialFieldNumber, packed_->size()));
    if (views_partial()) sink(BytesFieldLead(File::kPartialFieldNumber, partial_size_));
    const auto partial = [&](PieceSink to) {
      if (packed_) to(*packed_);
      if (views_partial()) unpacked_->SerializeInPieces(to);
    };
    File closing;
    closing.set_header_xxh3(DigestOf(opening.header().SerializeAsString()).xxh3);
    closing.set_partial_xxh3(PassOn(partial, sink).xxh3);
    sink(closing.SerializeAsString());
  });
}

absl::StatusOr<Stored> ParseReportFile(absl::string_view bytes, WorkerPool& pool) {
  ASSIGN_OR_RETURN(const Outline outline, ReadOutline(bytes));
  ASSIGN_OR_RETURN(const pb::Header header, ParseHeader(bytes, outline));
  Stored stored = FromProto(header);

  absl::string_view partial = outline.partial.value_or("");
  constexpr absl::string_view kDamaged = "the stored measurements are damaged";
  if (DigestOf(partial).xxh3 != outline.partial_xxh3) return Refuse(partial, bytes, kDamaged);
  if (!outline.partial) return stored;
  const Format* format = FindFormat(header.kind());
  if (format == nullptr) {
    return absl::DataLossError(
        absl::StrCat("this tbforge knows no input of kind '", Printable(header.kind()), "'"));
  }
  std::unique_ptr<char[]> unpacked;
  if (outline.is_packed) {
    if (!MayUnpack(partial, outline.unpacked_size)) {
      return Refuse(partial, bytes, "the stored measurements would unpack past the limit");
    }
    unpacked = UnpackZstd(partial, outline.unpacked_size, pool);
    if (unpacked == nullptr) return Refuse(partial, bytes, kDamaged);
    partial = {unpacked.get(), outline.unpacked_size};
  }
  ASSIGN_OR_RETURN(stored.measured.partial, format->Load(partial, pool));
  stored.measured.partial->diagnostics = FromProto(header.partial_diagnostic());
  return stored;
}

absl::StatusOr<Stored> LoadReportFile(const std::filesystem::path& path, WorkerPool& pool) {
  return ReadStored(path, [&](absl::string_view bytes) { return ParseReportFile(bytes, pool); });
}

absl::StatusOr<Stored> LoadReportHeader(const std::filesystem::path& path) {
  return ReadStored(path, [](absl::string_view bytes) -> absl::StatusOr<Stored> {
    ASSIGN_OR_RETURN(const Outline outline, ReadOutline(bytes));
    ASSIGN_OR_RETURN(const pb::Header header, ParseHeader(bytes, outline));
    return FromProto(header);
  });
}

}  // namespace tbforge
