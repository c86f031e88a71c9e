#include "importers/tfprof/loader.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "importers/tfprof/inputs.h"

namespace tbforge::tfprof {
namespace {

namespace fs = std::filesystem;
using cost_graph::CostGraph;

constexpr OptionSpec kProfilePath = {"profile_path", OptionSpec::kList, "FILE",
                                     "A tfprof profile, which holds the graph, steps and op log"};
constexpr OptionSpec kGraphPath = {"graph_path", OptionSpec::kFile, "FILE",
                                   "A GraphDef, text or binary"};
constexpr OptionSpec kRunMetaPath = {"run_meta_path", OptionSpec::kList, "FILE,...",
                                     "RunMetadata files, which become steps 0, 1, ..."};
constexpr OptionSpec kOpLogPath = {"op_log_path", OptionSpec::kFile, "FILE",
                                   "An op log, for float_ops, extra types and the code view"};
constexpr OptionSpec kCheckpointPath = {"checkpoint_path", OptionSpec::kFile, "PREFIX",
                                        "A checkpoint or its folder, for tensor_value"};

std::vector<FoundFile> FilesIn(const fs::path& folder) {
  std::vector<FoundFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (std::error_code ignored; entry->is_regular_file(ignored)) files.push_back({entry->path()});
  }
  return files;
}

// Empty if the folder holds none.
fs::path LatestCheckpoint(const fs::path& folder) {
  std::string latest;
  const std::vector<FoundFile> files = FilesIn(folder);
  for (const FoundFile& file : files) {
    if (file.path.extension() != ".index" || NaturalLess(file.path.native(), latest)) continue;
    const std::string data = fs::path(file.path).replace_extension(".data-");
    const auto is_data = [&](auto& other) { return absl::StartsWith(other.path.native(), data); };
    if (std::ranges::any_of(files, is_data)) latest = file.path;
  }
  return latest;
}

// Flags replace the files of their kind that were found under a PATH.
absl::StatusOr<CostGraph> LoadWithFlags(Inputs inputs, const Options& options) {
  const auto list = [&](const OptionSpec& option) -> std::vector<std::string> {
    return absl::StrSplit(options.Text(option), ',', absl::SkipEmpty());
  };
  if (const auto paths = list(kProfilePath); !paths.empty())
    inputs.profiles.assign(paths.begin(), paths.end());
  if (options.Has(kRunMetaPath)) inputs.run_metas.clear();
  for (const std::string& path : list(kRunMetaPath))
    inputs.run_metas.emplace(inputs.run_metas.size(), path);
  if (options.Has(kGraphPath)) inputs.graph = options.Text(kGraphPath);
  if (options.Has(kOpLogPath)) inputs.op_log = options.Text(kOpLogPath);
  if (options.Has(kCheckpointPath)) inputs.checkpoint = options.Text(kCheckpointPath);

  const bool has_separate_files = !inputs.graph.empty() || !inputs.run_metas.empty();
  if (!inputs.profiles.empty() && has_separate_files) {
    return absl::InvalidArgumentError("give a profile, or a graph and run metadata, but not both");
  }
  if (inputs.profiles.empty() && !has_separate_files) {
    return absl::InvalidArgumentError(
        "name the input: a PATH, --profile_path, or --graph_path with --run_meta_path");
  }
  if (std::error_code error; fs::is_directory(inputs.checkpoint, error)) {
    const fs::path latest = LatestCheckpoint(inputs.checkpoint);
    if (!latest.empty()) inputs.checkpoint = latest;
  }
  return LoadCostGraph(inputs);
}

class TfprofLoader final : public cost_graph::Loader {
 public:
  OptionSpecs query_options() const override {
    return {&kProfilePath, &kGraphPath, &kRunMetaPath, &kOpLogPath, &kCheckpointPath};
  }

  absl::Status CheckUnused(const Options& options, absl::string_view other_source) const override {
    if (options.Only(query_options()) == Options()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the _path flags go with tfprof files, not with ", other_source));
  }

  absl::StatusOr<CostGraph> LoadGraph(const Source& source,
                                      const cost_graph::LoadRequest& request) const override {
    Inputs inputs = ChooseInputs(source.parts.front());
    if (std::error_code error; fs::is_directory(request.path, error))
      inputs.checkpoint = LatestCheckpoint(source.run_dir);
    return LoadWithFlags(std::move(inputs), request.options);
  }

  // A graph without timings is no source for a report, but its parameters can be asked for.
  std::optional<absl::StatusOr<CostGraph>> LoadGraphWithoutSource(
      const cost_graph::LoadRequest& request) const override {
    if (request.path.empty()) return LoadWithFlags({}, request.options);
    std::vector<FoundFile> files = FilesIn(request.path);
    Inputs inputs = ChooseInputs(absl::MakeSpan(files));
    if (inputs.graph.empty()) return std::nullopt;
    inputs.checkpoint = LatestCheckpoint(request.path);
    return LoadWithFlags(std::move(inputs), request.options);
  }
};

}  // namespace

const cost_graph::Loader& GetLoader() {
  static const TfprofLoader kLoader;
  return kLoader;
}

}  // namespace tbforge::tfprof
