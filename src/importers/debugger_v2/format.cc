#include "importers/debugger_v2/format.h"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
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
#include "importers/debugger_v2/interpret.h"
#include "importers/debugger_v2/reader.h"
#include "proto/debugger_v2.pb.h"

namespace tbforge::debugger_v2 {
namespace {

namespace fs = std::filesystem;

constexpr absl::string_view kPrefix = "tfdbg_events.";

// A file is called "tfdbg_events.<seconds>.<host>.<kind>", and a set is the six of one process.
struct SetFile {
  std::string set;
  std::string kind;
};

std::optional<SetFile> ParseName(absl::string_view plain_name) {
  constexpr auto kKinds =
      std::to_array<absl::string_view>({"metadata", "source_files", "stack_frames", "graphs",
                                        "execution", "graph_execution_traces"});
  const size_t dot = plain_name.rfind('.');
  if (!absl::StartsWith(plain_name, kPrefix) || dot <= kPrefix.size() ||
      std::ranges::count(kKinds, plain_name.substr(dot + 1)) == 0)
    return std::nullopt;
  return SetFile{std::string(plain_name.substr(kPrefix.size(), dot - kPrefix.size())),
                 std::string(plain_name.substr(dot + 1))};
}

std::string RunIdIn(absl::string_view metadata) {
  absl::string_view record;
  tfdbg::Event event;
  return RecordReader(metadata).Next(record) && event.ParseFromString(std::string(record))
             ? event.metadata().run_id()
             : "";
}

// A file that was named stands for its whole set.
void AddSiblings(const fs::path& file, const std::string& set, Part& part) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path() / ".", error)) {
    const std::optional<SetFile> name = ParseName(PlainName(entry.path()));
    if (name && name->set == set) part.push_back(file.parent_path() / entry.path().filename());
  }
}

class DebuggerFormat final : public Format {
 public:
  absl::string_view kind() const override { return "debugger_v2"; }
  absl::string_view recording_hint() const override {
    return "dumps of TensorFlow's debugger (tfdbg_events.*): call "
           "tf.debugging.experimental.enable_dump_debug_info(LOGDIR, \"FULL_HEALTH\", -1)";
  }
  NameRole RoleOfName(absl::string_view file_name) const override {
    return ParseName(absl::StripSuffix(file_name, ".gz")) ? NameRole::kCandidate : NameRole::kNone;
  }
  bool MayRead(const FileStart& file) const override {
    return ParseName(file.plain_name).has_value();
  }

  // The sets of one run id are one source, which is named after the earliest.
  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    struct Set {
      std::string run_id;
      Part files;
    };
    std::map<std::pair<fs::path, std::string>, Set> sets;
    for (FoundFile& file : files) {
      const std::optional<SetFile> name = ParseName(PlainName(file.path));
      if (file.is_taken || !name) continue;
      file.is_taken = true;
      Set& set = sets[{file.path.parent_path(), name->set}];
      set.files.push_back(file.path);
      if (file.is_named) AddSiblings(file.path, name->set, set.files);
      if (name->kind == "metadata") set.run_id = RunIdIn(file.Head());
    }
    std::vector<Source> sources;
    std::map<std::pair<fs::path, std::string>, size_t> by_run;
    for (const auto& [key, set] : sets) {
      const auto [run, is_new] = by_run.try_emplace(
          {key.first, set.run_id.empty() ? key.second : set.run_id}, sources.size());
      if (is_new) sources.push_back({absl::StrCat(kind(), "-", key.second), key.first, {Part()}});
      const std::set<fs::path> distinct(set.files.begin(), set.files.end());
      std::ranges::copy(distinct, std::back_inserter(sources[run->second].parts[0]));
    }
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    auto partial = std::make_unique<numerics::TracePartial>(Interpret);
    std::deque<MappedFile> mapped;
    Dump dump;
    const std::map<std::string, File*> singles = {{"source_files", &dump.source_files},
                                                  {"stack_frames", &dump.stack_frames},
                                                  {"graphs", &dump.graphs},
                                                  {"execution", &dump.executions}};
    for (const fs::path& path : part) {
      absl::StatusOr<MappedFile> opened = MappedFile::OpenInflated(path);
      partial->diagnostics.FailIfError(opened.status());
      if (!opened.ok()) continue;
      const MappedFile& map = mapped.emplace_back(*std::move(opened));
      const File file = {path, map.bytes(),
                         [&map](absl::string_view bytes) { map.Release(bytes); }};
      const std::string kind = ParseName(PlainName(path)).value_or(SetFile()).kind;
      if (kind == "graph_execution_traces") dump.traces.push_back(file);
      if (const auto single = singles.find(kind);
          single != singles.end() && single->second->path.empty())
        *single->second = file;
    }
    if (dump.traces.empty() ||
        std::ranges::any_of(singles, [](const auto& one) { return one.second->path.empty(); }))
      partial->diagnostics.Fail(
          absl::StrCat(part.front().string(),
                       ": some of the six files of its set are missing, so the result is partial"));
    absl::StatusOr<numerics::Trace> trace = ReadDump(dump, partial->diagnostics);
    if (!trace.ok())
      return absl::DataLossError(
          absl::StrCat(part.front().string(), ": ", trace.status().message()));
    for (const MappedFile& map : mapped) RETURN_IF_ERROR(map.CheckIntact());
    trace->origin = part.front().filename();
    partial->Add(*std::move(trace));
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    return numerics::TracePartial::Load(serialized, Interpret);
  }
};

}  // namespace

const Format& GetFormat() {
  static const DebuggerFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::debugger_v2
