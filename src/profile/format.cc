#include "profile/format.h"

#include <array>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "analysis/analysis.h"
#include "analysis/measure.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "capture/load.h"
#include "capture/options.h"
#include "cost_graph/cost_graph.h"
#include "model/timeline.h"
#include "profile/cost_graph/builder.h"
#include "profile/partial.h"
#include "programs/options.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {
namespace {

constexpr auto kCodeSources = std::to_array<absl::string_view>({"ops", "python"});
constexpr OptionSpec kCodeFrom = {
    .name = "code_from",
    .type = OptionSpec::kText,
    .value_name = "WHAT",
    .help = "In a dump's code view: ops under their source lines, or python calls",
    .choices = kCodeSources};
constexpr OptionSpec kIgnoreSteps = {
    .name = "ignore_steps", .help = "Add up all of a dump instead of taking the mean of its steps"};

absl::StatusOr<std::unique_ptr<Partial>> MeasureHost(Timeline timeline, const HostOrigin& origin,
                                                     const ReadContext& context,
                                                     Diagnostics& diagnostics) {
  if (context.options.Has(kJoin))
    timeline.host.set_folder(origin.part.front().lexically_normal().parent_path());
  HostAnalysis analysis = AnalyzeHost(std::move(timeline), context.pool, diagnostics);
  auto partial = std::make_unique<CapturePartial>(
      Measure(analysis, context.pool, context.with_timeline), origin);
  RETURN_IF_ERROR(analysis.timeline.source->CheckIntact());
  return partial;
}

}  // namespace

OptionSpecs ProfileFormat::options() const {
  return {&kJoin, &kWhatIf, &kFlopsPerStep, &kPeakFlops, &programs::kDeviceMemory};
}

absl::StatusOr<std::unique_ptr<Partial>> ProfileFormat::Read(const Part& part,
                                                             const ReadContext& context) const {
  Diagnostics diagnostics;
  ASSIGN_OR_RETURN(std::vector<Timeline> timelines, ReadTimelines(part, context, diagnostics));
  std::unique_ptr<Partial> all;
  for (size_t i = 0; i < timelines.size(); ++i) {
    ASSIGN_OR_RETURN(std::unique_ptr<Partial> host,
                     MeasureHost(std::move(timelines[i]), {this, part, i}, context, diagnostics));
    if (all != nullptr) host->Merge(std::move(all));
    all = std::move(host);
  }
  all->diagnostics = std::move(diagnostics);
  return all;
}

absl::StatusOr<std::unique_ptr<Partial>> ProfileFormat::Load(absl::string_view serialized,
                                                             WorkerPool& pool) const {
  std::optional<pb::ProfilePartial> measured = LoadMeasurements(serialized, pool);
  if (!measured) return absl::DataLossError("the stored measurements are damaged");
  return std::make_unique<CapturePartial>(*std::move(measured));
}

bool ProfileFormat::JoinsRuns(const Options& options) const { return options.Has(kJoin); }

OptionSpecs ProfileFormat::query_options() const { return {&kCodeFrom, &kIgnoreSteps}; }

absl::StatusOr<cost_graph::CostGraph> ProfileFormat::LoadGraph(
    const Source& source, const cost_graph::LoadRequest& request) const {
  GraphChoices choices = {.ignores_steps = request.options.Has(kIgnoreSteps)};
  if (request.options.Has(kCodeFrom)) {
    choices.code =
        request.options.Text(kCodeFrom) == "ops" ? CodeSource::kOps : CodeSource::kPython;
  }
  WorkerPool pool(request.jobs);
  const auto read = [&](const Part& part, Diagnostics& diagnostics) {
    return ReadTimelines(part, {request.options, pool}, diagnostics);
  };
  ASSIGN_OR_RETURN(cost_graph::CostGraph graph, BuildCostGraph(source.parts, read, choices, pool));
  graph.find_problems = request.find_problems;
  return graph;
}

}  // namespace tbforge::profile
