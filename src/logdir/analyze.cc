#include "logdir/analyze.h"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

#include "base/out_of_memory.h"
#include "base/status.h"
#include "logdir/manifest.h"
#include "logdir/names.h"
#include "logdir/split_captures.h"
#include "logdir/store.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

// Where the inputs of a stored report lie if it was written in place.
fs::path RunFolderOf(const FoundReport& stored) {
  return Resolved(stored.file).parent_path().parent_path().parent_path();
}

// Drops the stored reports that would repeat a source, or each other.
void KeepStandIns(Discovery& discovery) {
  if (discovery.stored.empty()) return;
  std::set<fs::path> live_files;
  std::set<fs::path> live_outputs;
  // Output made with --out may lie under PATH too. Only the sizes and times of its inputs link it
  // to them: names recur from run to run.
  std::set<std::pair<std::string, std::string>> live_states;
  for (const FoundSource& found : discovery.sources) {
    live_outputs.insert(Resolved(found.source.run_dir) / FolderName(found.source.name));
    live_states.emplace(FolderName(found.source.name), StateOfInputs(found));
    for (const std::string& input : found.Inputs()) live_files.insert(Resolved(input));
  }
  std::set<fs::path> seen;
  std::erase_if(discovery.stored, [&](const FoundReport& stored) {
    if (!seen.insert(Resolved(stored.file)).second) return true;
    if (stored.is_named || !discovery.path_has_sources[stored.path_index]) return false;
    const fs::path run_folder = RunFolderOf(stored);
    const absl::StatusOr<Stored> header = LoadReportHeader(stored.file);
    const fs::path folder = stored.file.parent_path();
    if (!header.ok()) return live_outputs.contains(run_folder / folder.filename());
    const auto is_live = [&](const std::string& input) {
      return live_files.contains(Resolved(run_folder / input));
    };
    return std::ranges::any_of(header->measured.inputs, is_live) ||
           live_states.contains({folder.filename(), RecordedStateOfInputs(folder)});
  });
}

std::vector<SourceOrigin> NameRuns(absl::Span<const std::string> paths,
                                   const Discovery& discovery) {
  const std::vector<fs::path> mirrors = MirrorNames(paths);
  std::vector<SourceOrigin> origins;
  const auto add = [&](size_t path_index, const fs::path& run) {
    const fs::path below = RelativeTo(paths[path_index], run);
    const bool is_below = below != "." && *below.begin() != "..";
    const fs::path name = is_below ? mirrors[path_index] / below : mirrors[path_index];
    origins.push_back({name.empty() ? "." : name.string()});
  };
  for (const FoundSource& found : discovery.sources) add(found.path_index, found.source.run_dir);
  for (const FoundReport& stored : discovery.stored) {
    const fs::path output = stored.file.parent_path().parent_path();
    const bool is_output =
        stored.file.filename() == kReportFile && output.filename() == kOutputFolder;
    add(stored.path_index, is_output ? output / ".." : stored.file);
  }
  return origins;
}

Report FinalizeStored(const FoundReport& found, const Options& given, WorkerPool& pool,
                      std::unique_ptr<Partial>& partial) {
  absl::StatusOr<Stored> stored = LoadReportFile(found.file, pool);
  Report report;
  if (stored.ok()) {
    report = stored->measured.Finalize(stored->options.OverriddenBy(given), pool);
    partial = std::move(stored->measured.partial);
  } else {
    report.name = found.file.filename();
    report.diagnostics.FailIfError(stored.status());
  }
  report.inputs = {found.file};
  return report;
}

}  // namespace

Measured ReadSource(const FoundSource& found, const ReadContext& context) {
  Measured all = {std::string(found.format->kind()), found.source.name, found.Inputs()};
  std::mutex mutex;
  context.pool.ForEach(found.source.parts.size(), [&](size_t index) {
    const Part& part = found.source.parts[index];
    auto partial = WithinMemory(part.front(), [&] { return found.format->Read(part, context); });
    Measured one;
    one.unread.FailIfError(partial.status());

    if (partial.ok()) one.partial = *std::move(partial);
    const std::lock_guard lock(mutex);
    all.Merge(std::move(one));
  });
  return all;
}

bool SourceReports::has_failure() const {
  return problems.has_failure() || std::ranges::any_of(reports, [](const Report& report) {
           return report.diagnostics.has_failure();
         });
}

absl::StatusOr<SourceReports> Analyze(absl::Span<const std::string> paths,
                                      const ReadContext& context, KeepPartials keep) {
  ASSIGN_OR_RETURN(Discovery discovery, Discover(paths, context.options, context.pool));
  std::vector<bool> has_stored(paths.size());
  for (const FoundReport& stored : discovery.stored) has_stored[stored.path_index] = true;
  KeepStandIns(discovery);
  const size_t live = discovery.sources.size();
  SourceReports analysis = {std::vector<Report>(live + discovery.stored.size()),
                            std::move(discovery.problems)};
  analysis.origins = NameRuns(paths, discovery);
  context.pool.ForEach(analysis.reports.size(), [&](size_t i) {
    const fs::path file = i < live ? discovery.sources[i].source.parts.front().front()
                                   : discovery.stored[i - live].file;
    std::unique_ptr<Partial> partial;
    absl::StatusOr<Report> report = WithinMemory(file, [&]() -> absl::StatusOr<Report> {
      if (i >= live)
        return FinalizeStored(discovery.stored[i - live], context.options, context.pool, partial);
      Measured measured = ReadSource(discovery.sources[i], context);
      Report finalized = measured.Finalize(context.options, context.pool);
      partial = std::move(measured.partial);
      return finalized;
    });
    if (keep == KeepPartials::kYes) analysis.origins[i].partial = std::move(partial);
    if (report.ok()) {
      analysis.reports[i] = *std::move(report);
    } else {
      analysis.reports[i] = {.name = file.filename(), .inputs = {file}};
      analysis.reports[i].diagnostics.FailIfError(report.status());
    }
  });
  // One source that knows a name is enough.
  const auto refusal = std::ranges::find_if(
      analysis.reports, [](const Report& report) { return !report.usage_error.empty(); });
  if (refusal != analysis.reports.end() &&
      std::ranges::none_of(analysis.reports, [](const Report& report) {
        return report.FindFigure("predicted_step_us").has_value();
      }))
    return absl::InvalidArgumentError(refusal->usage_error);
  std::vector<Session> sessions;
  for (size_t i = 0; i < live; ++i) {
    Report& report = analysis.reports[i];
    sessions.push_back(
        {&discovery.sources[i], report.wall_time, report.end_time, &report.findings});
  }
  FindSplitCaptures(std::move(sessions));
  for (size_t i = 0; i < paths.size(); ++i) {
    if (!discovery.path_has_sources[i] && !has_stored[i] &&
        !HasFailureUnder(paths[i], analysis.problems))
      analysis.empty_paths.push_back(paths[i]);
  }
  return analysis;
}

}  // namespace tbforge
