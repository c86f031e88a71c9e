#include "cli/conversion_json.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "export/json.h"
#include "export/writers.h"
#include "google/protobuf/util/json_util.h"
#include "logdir/names.h"
#include "proto/conversion.pb.h"

namespace tbforge {
namespace {

void WriteFiles(const Conversion& conversion, JsonWriter& json) {
  const auto write = [&json](const std::string& path, absl::string_view state,
                             absl::string_view source, absl::string_view reason) {
    json.Object([&] {
      json.Member("path", path);
      json.Member("state", state);
      json.Member("source", TextOrUnknown(source).value());
      json.Member("reason", TextOrUnknown(reason).value());
    });
  };
  json.ArrayMember("files", [&] {
    for (const auto& [path, index] : conversion.inputs) {
      const FolderOutcome& outcome = conversion.outcomes[index];
      const std::vector<Diagnostic> diagnostics = outcome.diagnostics.has_failure()
                                                      ? outcome.diagnostics.entries()
                                                      : std::vector<Diagnostic>();
      const auto own =
          std::ranges::find_if(diagnostics, [lead = path + ": "](const Diagnostic& one) {
            return one.is_failure && absl::StartsWith(one.message, lead);
          });
      const bool has_failed = own != diagnostics.end();
      write(path, has_failed ? "failed" : "input", outcome.folder.native(),
            has_failed ? absl::string_view(own->message).substr(path.size() + 2) : "");
    }
    constexpr auto kStates =
        std::to_array<absl::string_view>({"failed", "unsupported", "passed_over"});
    for (const PassedFile& file : conversion.passed)
      write(file.path, kStates[file.state], "", file.reason);
  });
  json.Member("other_file_count", conversion.other_files);
}

FolderOutcome OutcomeOf(const pb::ConversionJson::Source& source) {
  using enum FolderOutcome::State;
  const std::string& state = source.state();
  FolderOutcome outcome = {.folder = source.folder(),
                           .state = state == "failed"      ? kFailed
                                    : state == "unchanged" ? kUnchanged
                                    : state == "removed"   ? kRemoved
                                                           : kConverted,
                           .subtitle = source.subtitle(),
                           .series_count = source.series_count(),
                           .retired_tag_count = source.retired_tag_count()};
  for (const auto& finding : source.findings()) {
    const std::string& severity = finding.severity();
    outcome.findings.push_back({.code = finding.code(),
                                .severity = severity == "error"     ? Severity::kError
                                            : severity == "warning" ? Severity::kWarning
                                                                    : Severity::kInfo,
                                .message = finding.message()});
  }
  for (const auto& one : source.diagnostics())
    outcome.diagnostics.Add({one.message(), one.count(), one.is_failure()});
  return outcome;
}

}  // namespace

void WriteConversionJson(const Conversion& conversion, std::ostream& out) {
  JsonWriter json(&out);
  json.Object([&] {
    json.Member("schema_version", kJsonSchemaVersion);
    json.ObjectsMember("sources", conversion.outcomes, [&](const FolderOutcome& outcome) {
      json.Member("name", outcome.folder.filename().string());
      json.Member("folder", outcome.folder.string());
      json.Member("state", outcome.StateName());
      json.Member("is_trend", outcome.folder.filename() == kTrendFolder);
      json.Member("subtitle", TextOrUnknown(outcome.subtitle).value());
      json.Member("series_count", outcome.series_count);
      json.Member("retired_tag_count", outcome.retired_tag_count);
      json.ObjectsMember("findings", outcome.findings,
                         [&](const Finding& finding) { WriteFindingMembers(finding, json); });
      WriteDiagnostics(outcome.diagnostics, json);
    });
    WriteDiagnostics(conversion.problems, json);
    json.ValuesMember("empty_paths", conversion.empty_paths);
    WriteFiles(conversion, json);
  });
  out << '\n';
}

absl::StatusOr<Conversion> ParseConversionJson(const std::string& text) {
  pb::ConversionJson parsed;
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  if (!google::protobuf::util::JsonStringToMessage(text, &parsed, options).ok()) {
    return absl::InvalidArgumentError("standard input is not the JSON of a conversion");
  }
  Conversion conversion;
  for (const auto& source : parsed.sources()) conversion.outcomes.push_back(OutcomeOf(source));
  return conversion;
}

}  // namespace tbforge
