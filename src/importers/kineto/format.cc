#include "importers/kineto/format.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "importers/kineto/export.h"
#include "importers/kineto/files.h"
#include "importers/kineto/timeline.h"
#include "profile/format.h"
#include "profile/options.h"

namespace tbforge::kineto {
namespace {

class KinetoFormat final : public profile::ProfileFormat {
 public:
  absl::string_view kind() const override { return "kineto"; }
  absl::string_view recording_hint() const override {
    return "PyTorch traces (*.pt.trace.json, or any name): give torch.profiler.profile "
           "on_trace_ready=torch.profiler.tensorboard_trace_handler(LOGDIR)";
  }
  bool JoinsSources(const Options& options) const override { return options.Has(profile::kJoin); }
  std::vector<std::string> SourceNamesOf(
      absl::Span<const std::filesystem::path> files) const override {
    return NameCycles(files);
  }

  NameRole RoleOfName(absl::string_view file_name) const override {
    if (ParseHandlerName(file_name)) return NameRole::kPart;
    const auto is_in_name = [file_name](absl::string_view word) {
      return absl::StrContains(file_name, word);
    };
    const bool is_likely =
        absl::EndsWith(file_name, ".json.gz") ||
        (absl::EndsWith(file_name, ".json") &&
         absl::c_any_of(std::array{"trace", "prof", "rank", "kineto"}, is_in_name));
    return is_likely ? NameRole::kCandidate : NameRole::kNone;
  }

  bool MayRead(const FileStart& file) const override {
    if (absl::EndsWith(file.plain_name, ".pt.trace.json")) return true;
    // It may be one rank's trace that was cut before anything tells what it is.
    if (file.head.size() < FoundFile::kHeadBytes && RoleOfName(file.plain_name) != NameRole::kNone)
      return true;
    if (!absl::StartsWith(
            absl::StripLeadingAsciiWhitespace(absl::StripPrefix(file.head, "\xef\xbb\xbf")), "{"))
      return false;
    // A user's own members can push the signs past the head. An exported log is searched as a log.
    return ShowsKineto(file.head) || (file.is_long && absl::EndsWith(file.plain_name, ".json") &&
                                      !absl::StrContains(file.plain_name, "log"));
  }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& options) const override {
    return FindTraces(files, JoinsSources(options));
  }

  absl::StatusOr<profile::Timeline> ReadTimeline(const Part& part, const ReadContext& context,
                                                 Diagnostics& diagnostics) const override {
    return kineto::ReadTimeline({.path = part.front(), .on_progress = context.on_progress},
                                context.pool, diagnostics);
  }

  bool has_trace() const override { return true; }
  absl::StatusOr<int64_t> ExportTrace(const Part& part,
                                      const std::optional<trace::StepRange>& steps,
                                      WorkerPool& pool, trace::Sink& sink,
                                      Diagnostics& diagnostics) const override {
    return kineto::ExportTrace({part.front()}, steps, pool, sink, diagnostics);
  }
};

}  // namespace

const Format& GetFormat() {
  static const KinetoFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::kineto
