#include "importers/hlo_profile/format.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "base/text_file.h"
#include "cost_graph/cost_graph.h"
#include "cost_graph/loader.h"
#include "importers/hlo_profile/accounting.h"
#include "importers/hlo_profile/cost_graph.h"
#include "importers/hlo_profile/log_reader.h"
#include "importers/hlo_profile/summary.h"
#include "report/whole_partial.h"

namespace tbforge::hlo_profile {
namespace {

namespace fs = std::filesystem;
using LogPartial = WholePartial<pb::HloLog, Summarize>;

// An ending with a digit tells rotated logs and batch jobs apart, as in "train.log.1" or "job.o17".
std::string Stem(const fs::path& file) {
  const fs::path name = PlainName(file);
  const bool is_numbered = std::ranges::any_of(name.extension().string(), absl::ascii_isdigit);
  return is_numbered ? name : name.stem();
}

class HloProfileFormat final : public Format, private cost_graph::Loader {
 public:
  absl::string_view kind() const override { return "hlo_profile"; }

  absl::string_view recording_hint() const override {
    return "HLO profile logs: run with XLA_FLAGS=--xla_hlo_profile and save stderr (recent "
           "releases of XLA accept the flag but print nothing)";
  }

  NameRole RoleOfName(absl::string_view file_name) const override {
    return IsLogName(file_name) ? NameRole::kCandidate : NameRole::kNone;
  }

  bool MayRead(const FileStart& /*file*/) const override { return false; }
  const LogMarks* log_marks() const override { return &kReportMarks; }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    std::vector<fs::path> logs;
    for (FoundFile& file : files) {
      if (!file.is_taken && std::ranges::count(file.marks, &kReportMarks) > 0)
        logs.push_back(file.path);
    }
    // Of logs with one stem, a .log file keeps the short name whatever is added beside it.
    std::ranges::stable_partition(logs,
                                  [](const fs::path& log) { return log.extension() == ".log"; });
    std::vector<Source> sources;
    std::set<fs::path> names;
    for (const fs::path& log : logs) {
      std::string name = Stem(log);
      if (names.contains(log.parent_path() / name)) name = log.filename();
      while (!names.insert(log.parent_path() / name).second) name += "_";
      sources.push_back({absl::StrCat(kind(), "-", name), log.parent_path(), {{log}}});
    }
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    Diagnostics diagnostics;
    ASSIGN_OR_RETURN(pb::HloLog log, ReadLog(part.front(), diagnostics));
    auto partial = std::make_unique<LogPartial>(std::move(log));
    partial->diagnostics = std::move(diagnostics);
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    return LogPartial::Load(serialized, IsSound);
  }

  const cost_graph::Loader* cost_graph_loader() const override { return this; }

 private:
  absl::StatusOr<cost_graph::CostGraph> LoadGraph(
      const Source& source, const cost_graph::LoadRequest& /*request*/) const override {
    return LoadCostGraph(source.parts.front().front());
  }
};

}  // namespace

const Format& GetFormat() {
  static const HloProfileFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::hlo_profile
