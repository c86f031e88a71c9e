#include "cli/conversion_json.h"

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "export/json.h"
#include "export/writers.h"
#include "google/protobuf/util/json_util.h"
#include "logdir/names.h"
#include "proto/conversion.pb.h"

namespace tbforge {
namespace {

FolderOutcome OutcomeOf(const pb::ConversionJson::Source& source) {
  using enum FolderOutcome::State;
  const std::string& state = source.state();
  FolderOutcome outcome = {.folder = source.folder(),
                           .state = state == "failed"      ? kFailed
                                    : state == "unchanged" ? kUnchanged
                                    : state == "removed"   ? kRemoved
                                                           : kConverted,
                           .subtitle = source.subtitle(),
                           .series_count = source.series_count()};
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
      json.ObjectsMember("findings", outcome.findings,
                         [&](const Finding& finding) { WriteFindingMembers(finding, json); });
      WriteDiagnostics(outcome.diagnostics, json);
    });
    WriteDiagnostics(conversion.problems, json);
    json.ValuesMember("empty_paths", conversion.empty_paths);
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
