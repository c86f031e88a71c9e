#include "cli/query_input.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/shared.h"
#include "hlo_profile/cost_graph.h"
#include "logdir/analyze.h"
#include "logdir/discover.h"
#include "tfprof/inputs.h"
#include "xplane/cost_graph/cost_graph.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;
using query::CostGraph;

bool HasFileFlags(const Arguments& arguments) {
  return std::ranges::any_of(arguments.flags,
                             [](auto& flag) { return absl::EndsWith(flag.first, "_path"); });
}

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
absl::StatusOr<CostGraph> LoadTfprof(tfprof::Inputs inputs, const Arguments& arguments) {
  const auto list = [&](const std::string& flag) -> std::vector<std::string> {
    return absl::StrSplit(absl::StrJoin(arguments.All(flag), ","), ',', absl::SkipEmpty());
  };
  if (const auto paths = list("profile_path"); !paths.empty()) {
    inputs.profiles.assign(paths.begin(), paths.end());
  }
  if (arguments.Has("run_meta_path")) inputs.run_metas.clear();
  for (const std::string& path : list("run_meta_path")) {
    inputs.run_metas.emplace(inputs.run_metas.size(), path);
  }
  inputs.graph = arguments.Text("graph_path").value_or(inputs.graph);
  inputs.op_log = arguments.Text("op_log_path").value_or(inputs.op_log);
  inputs.checkpoint = arguments.Text("checkpoint_path").value_or(inputs.checkpoint);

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
  return tfprof::LoadCostGraph(inputs);
}

std::string Label(const FoundSource& found) {
  return (found.source.run_dir / found.source.name).lexically_normal();
}

// Of several sources the last is taken, which among the captures of a run is the newest.
absl::StatusOr<FoundSource> ChooseSource(std::vector<FoundSource> sources,
                                         const Arguments& arguments, Diagnostics& diagnostics) {
  std::string labels;
  for (const FoundSource& found : sources) absl::StrAppend(&labels, "\n  ", Label(found));
  const std::string wanted = arguments.Text("source").value_or("");
  std::erase_if(sources, [&](auto& found) { return !absl::StrContains(Label(found), wanted); });
  if (sources.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--source: '", wanted, "' is part of none of these:", labels));
  }
  if (sources.size() > 1) {
    diagnostics.Note(absl::StrCat("using ", Label(sources.back()), ", the last of ", sources.size(),
                                  " sources; choose another with --source or a longer PATH"));
  }
  return sources.back();
}

absl::StatusOr<CostGraph> LoadCapture(const FoundSource& found, const Arguments& arguments) {
  using xplane::CodeSource;
  const std::optional<std::string> wanted = arguments.Text("code_from");
  const CodeSource code = !wanted           ? CodeSource::kAny
                          : wanted == "ops" ? CodeSource::kOps
                                            : CodeSource::kPython;
  ASSIGN_OR_RETURN(const int jobs, ParseJobs(arguments));
  WorkerPool pool(jobs);
  ASSIGN_OR_RETURN(CostGraph graph,
                   xplane::LoadCostGraph(found.source.parts, {code, arguments.Has("ignore_steps")},
                                         {Options(), pool}));
  // Findings take the whole analysis, which only `advise` has to wait for.
  graph.find_problems = [found, jobs] {
    const Options options;
    WorkerPool workers(jobs);
    return ReadSource(found, {options, workers}).Finalize(options, workers).findings;
  };
  return graph;
}

absl::StatusOr<CostGraph> LoadSource(const FoundSource& found, const Arguments& arguments) {
  const Source& source = found.source;
  if (found.format->kind() == "tfprof") {
    tfprof::Inputs inputs = tfprof::ChooseInputs(source.parts.front());
    if (std::error_code error; fs::is_directory(arguments.operands[found.path_index], error)) {
      inputs.checkpoint = LatestCheckpoint(source.run_dir);
    }
    return LoadTfprof(std::move(inputs), arguments);
  }
  if (HasFileFlags(arguments)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the _path flags go with tfprof files, not with ", Label(found)));
  }
  if (found.format->kind() == "xplane") return LoadCapture(found, arguments);
  return hlo_profile::LoadCostGraph(source.parts.front().front());
}

// A graph without timings is no source for a report, but its parameters can be asked for.
absl::StatusOr<CostGraph> LoadBareGraph(const Arguments& arguments) {
  std::vector<FoundFile> files = FilesIn(arguments.operands.front());
  tfprof::Inputs inputs = tfprof::ChooseInputs(absl::MakeSpan(files));
  if (inputs.graph.empty()) return NothingRecognised(arguments.operands);
  inputs.checkpoint = LatestCheckpoint(arguments.operands.front());
  return LoadTfprof(std::move(inputs), arguments);
}

}  // namespace

absl::StatusOr<CostGraph> LoadQueryInput(const Arguments& arguments) {
  if (arguments.operands.empty()) return LoadTfprof({}, arguments);
  ASSIGN_OR_RETURN(Discovery discovery, Discover(arguments.operands, Options()));
  const bool has_other_results = !discovery.sources.empty() || !discovery.stored.empty();
  std::erase_if(discovery.sources, [](auto& s) { return s.format->kind() == "tensor_tracer"; });
  if (discovery.sources.empty()) {
    absl::StatusOr<CostGraph> graph = LoadBareGraph(arguments);
    if (!absl::IsNotFound(graph.status()) || !has_other_results) return graph;
    return absl::NotFoundError(
        "query reads XPlane dumps, tfprof files and HLO profile logs; for Tensor Tracer output "
        "and stored reports use tbforge report");
  }
  ASSIGN_OR_RETURN(const FoundSource found,
                   ChooseSource(std::move(discovery.sources), arguments, discovery.problems));
  ASSIGN_OR_RETURN(CostGraph graph, LoadSource(found, arguments));
  graph.diagnostics.Merge(discovery.problems);
  return graph;
}

}  // namespace tbforge
