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
#include "base/gzip.h"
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

fs::path PlainName(const fs::path& file) {
  return file.extension() == ".gz" ? file.stem() : file.filename();
}

// Data sets, traces and source code lie in logdirs too, and can be large or quote a report.
bool IsNoLogByName(const fs::path& file) {
  constexpr auto kExtensions =
      std::to_array<absl::string_view>({".cc", ".csv", ".html", ".ipynb", ".json", ".jsonl", ".md",
                                        ".pbtxt", ".py", ".tar", ".tsv"});
  return std::ranges::count(kExtensions, PlainName(file).extension().string()) > 0;
}

// Progress bars leave control characters in a log, and rotation can leave NULs at its start.
bool LooksLikeText(absl::string_view head) {
  std::string storage;
  const absl::string_view text = DecodeText(head, storage);
  return std::ranges::count_if(text,
                               [](char c) {
                                 return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c) &&
                                        c != '\b' && c != '\x1b';
                               }) *
             50 <=
         std::ssize(text);
}

// Searches text that comes in pieces, keeping more of each than a header and its first row take.
class ReportFinder {
 public:
  // Cancels once a report is found.
  absl::Status Feed(absl::string_view piece) {
    constexpr size_t kOverlapBytes = 16 << 10;
    absl::StrAppend(&window_, piece);
    if (HoldsReport(window_)) return absl::CancelledError();
    window_.erase(0, window_.size() - std::min(window_.size(), kOverlapBytes));
    return absl::OkStatus();
  }

 private:
  std::string window_;
};

bool IsLog(FoundFile& file) {
  constexpr size_t kPieceBytes = 256 << 10;
  if (file.is_taken || file.size == 0) return false;
  if (!file.is_named && (IsNoLogByName(file.path) || !LooksLikeText(file.InflatedHead()))) {
    return false;
  }
  ReportFinder finder;
  const auto feed = [&finder](absl::string_view piece) { return finder.Feed(piece); };
  if (IsGzip(file.Head())) {
    const absl::StatusOr<MappedFile> packed = MappedFile::Open(file.path);
    return packed.ok() && absl::IsCancelled(Inflate(packed->bytes(), feed));
  }
  const absl::StatusOr<TextFile> text = TextFile::Open(file.path);
  for (size_t at = 0; text.ok() && at < text->text().size(); at += kPieceBytes) {
    const absl::string_view piece = text->text().substr(at, kPieceBytes);
    if (!feed(piece).ok()) return true;
    text->Release(piece);
  }
  return false;
}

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

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    std::vector<fs::path> logs;
    for (FoundFile& file : files) {
      if (IsLog(file)) logs.push_back(file.path);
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

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized) const override {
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
