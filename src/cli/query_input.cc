#include "cli/query_input.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "cli/option_flags.h"
#include "cli/shared.h"
#include "cost_graph/loader.h"
#include "importers/formats.h"
#include "logdir/analyze.h"
#include "logdir/discover.h"
#include "report/format.h"

namespace tbforge {
namespace {

using cost_graph::CostGraph;

std::vector<const cost_graph::Loader*> AllLoaders() {
  std::vector<const cost_graph::Loader*> loaders;
  for (const Format* format : AllFormats()) {
    if (const cost_graph::Loader* loader = format->cost_graph_loader()) loaders.push_back(loader);
  }
  return loaders;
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

absl::StatusOr<CostGraph> LoadSource(const FoundSource& found, cost_graph::LoadRequest request) {
  const cost_graph::Loader* own = found.format->cost_graph_loader();
  for (const cost_graph::Loader* loader : AllLoaders()) {
    if (loader != own) RETURN_IF_ERROR(loader->CheckUnused(request.options, Label(found)));
  }
  request.find_problems = [found, jobs = request.jobs] {
    const Options options;
    WorkerPool pool(jobs);
    return ReadSource(found, {options, pool}).Finalize(options, pool).findings;
  };
  return own->LoadGraph(found.source, request);
}

std::optional<absl::StatusOr<CostGraph>> LoadWithoutSource(const cost_graph::LoadRequest& request) {
  for (const cost_graph::Loader* loader : AllLoaders()) {
    if (auto graph = loader->LoadGraphWithoutSource(request)) return graph;
  }
  return std::nullopt;
}

}  // namespace

OptionSpecs QueryInputOptions() {
  OptionSpecs all;
  for (const cost_graph::Loader* loader : AllLoaders()) {
    for (const OptionSpec* option : loader->query_options()) {
      if (std::ranges::count(all, option) == 0) all.push_back(option);
    }
  }
  return all;
}

absl::StatusOr<CostGraph> LoadQueryInput(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Options options, ParseOptions(arguments, QueryInputOptions()));
  ASSIGN_OR_RETURN(const int jobs, ParseJobs(arguments));
  const std::vector<std::string>& paths = arguments.operands;

  WorkerPool this_thread(1);
  ASSIGN_OR_RETURN(Discovery discovery, Discover(paths, Options(), this_thread));
  const bool has_other_results = !discovery.sources.empty() || !discovery.stored.empty();
  std::erase_if(discovery.sources, [](const FoundSource& found) {
    return found.format->cost_graph_loader() == nullptr;
  });
  if (discovery.sources.empty()) {
    if (auto graph = LoadWithoutSource({options, jobs, paths.empty() ? "" : paths.front()}))
      return *std::move(graph);
    if (!has_other_results) return NothingRecognised(paths);
    return absl::NotFoundError(
        "query reads the costs of ops, which this input does not hold; for tensor values and "
        "stored reports use tbforge report");
  }
  ASSIGN_OR_RETURN(const FoundSource found,
                   ChooseSource(std::move(discovery.sources), arguments, discovery.problems));
  ASSIGN_OR_RETURN(CostGraph graph, LoadSource(found, {options, jobs, paths[found.path_index]}));
  graph.diagnostics.Merge(discovery.problems);
  return graph;
}

}  // namespace tbforge
