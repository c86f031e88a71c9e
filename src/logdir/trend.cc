#include "logdir/trend.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/units.h"
#include "logdir/names.h"
#include "logdir/store.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

constexpr size_t kOverviewRows = 50;
constexpr size_t kOverviewFigures = 5;

using StoredByFolder = std::map<fs::path, Stored>;

// The step at which each capture is plotted: its own, unless an earlier one took that.
std::vector<int64_t> PlottedSteps(absl::Span<const Report> captures, Diagnostics& notes) {
  std::vector<int64_t> steps;
  int64_t moved = 0;
  for (const Report& capture : captures) {
    const bool is_taken =
        !steps.empty() && *capture.trend_step <= steps.back() && steps.back() < INT64_MAX;
    steps.push_back(is_taken ? steps.back() + 1 : *capture.trend_step);
    moved += is_taken ? 1 : 0;
  }
  if (moved > 0) {
    notes.Note(absl::StrCat("captures reuse step numbers, so ", Counted(moved, "point"),
                            " moved to the next free step, in order of time"));
  }
  return steps;
}

Report MakeTrend(std::vector<Report> captures) {
  std::ranges::sort(captures, {}, [](const Report& capture) {
    return std::tie(capture.trend_step, capture.wall_time, capture.name);
  });
  Report trend = {.name = kTrendFolder,
                  .subtitle = "headline figures of " + Counted(std::ssize(captures), "capture"),
                  .wall_time = captures.front().wall_time};
  const std::vector<int64_t> steps = PlottedSteps(captures, trend.diagnostics);

  std::vector<Column> figures;
  for (const Report& capture : captures) {
    for (const Figure& figure : capture.figures) {
      if (std::ranges::count(figures, figure.name, &Column::name) > 0) continue;
      figures.push_back({figure.name, figure.unit, figures.size() >= kOverviewFigures});
      trend.series.push_back({"trend/" + figure.name});
    }
  }
  std::vector<Column> columns = {
      {"capture"}, {"step", Unit::kIdentifier}, {"plotted_at", Unit::kIdentifier}};
  columns.insert(columns.end(), figures.begin(), figures.end());
  Table& table = trend.tables.emplace_back(
      TableHeading{"captures", "Captures", "Each capture has a run of its own with the details.",
                   columns, kOverviewRows});
  for (size_t i = 0; i < captures.size(); ++i) {
    std::vector<Cell> row = {captures[i].name, captures[i].trend_step, steps[i]};
    for (size_t figure = 0; figure < figures.size(); ++figure) {
      const std::optional<double> value = captures[i].FindFigure(figures[figure].name);
      row.emplace_back(value);
      if (value) trend.series[figure].Add(steps[i], *value);
    }
    table.AddRow(row);
  }
  return trend;
}

FolderOutcome Remove(const fs::path& folder, const std::string& why) {
  absl::StatusOr<OutputFolder> output = OutputFolder::Enter(folder);
  const absl::Status status = output.ok() ? output->Remove() : output.status();
  return status.ok() ? FolderOutcome{folder, FolderOutcome::State::kRemoved, why}
                     : Failure(folder, status);
}

// `too_new` is set if a later tbforge wrote one of them.
StoredByFolder LoadHeaders(const fs::path& root, Diagnostics& skipped, absl::Status& too_new) {
  StoredByFolder all;
  std::error_code error;
  for (fs::directory_iterator at(root, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    if (at->is_symlink(ignored) || !fs::exists(at->path() / kReportFile, ignored)) continue;
    absl::StatusOr<Stored> stored = LoadReportHeader(at->path() / kReportFile);
    if (stored.ok()) {
      all.emplace(at->path(), *std::move(stored));
    } else if (absl::IsUnimplemented(stored.status())) {
      too_new.Update(stored.status());
    } else {
      skipped.Note(absl::StrCat("left out, as its report.pb cannot be read: ",
                                at->path().filename().string()));
    }
  }
  return all;
}

// Removes the output whose inputs are now grouped into other sources. `current` tells for the
// folders of this conversion whether they are whole.
void RemoveSuperseded(const std::map<fs::path, bool>& current, StoredByFolder& all,
                      std::vector<FolderOutcome>& outcomes) {
  std::map<std::pair<std::string, std::string>, const Measured*> successors;  // By kind and input.
  for (const auto& [folder, is_whole] : current) {
    const auto successor = all.find(folder);
    if (!is_whole || successor == all.end()) continue;
    const Measured& measured = successor->second.measured;
    for (const std::string& input : measured.inputs) successors[{measured.kind, input}] = &measured;
  }
  std::erase_if(all, [&](const auto& old) {
    if (current.contains(old.first)) return false;
    const Measured& part = old.second.measured;
    std::set<std::string> names;
    for (const std::string& input : part.inputs) {
      const auto successor = successors.find({part.kind, input});
      // With the same inputs it is another source of one log, and that log has been rotated.
      if (successor == successors.end() || successor->second->inputs == part.inputs) return false;
      names.insert(successor->second->name);
    }
    if (names.empty()) return false;
    outcomes.push_back(Remove(old.first, "now a part of " + absl::StrJoin(names, " and ")));
    return true;
  });
}

std::vector<FolderOutcome> FinishRun(const fs::path& root, const std::map<fs::path, bool>& current,
                                     WorkerPool& pool) {
  // Whichever converter comes last sees the reports of all.
  const absl::StatusOr<FolderLock> lock = FolderLock::Take(root);
  if (!lock.ok()) return {};  // The sources have already said why.
  Diagnostics skipped;
  absl::Status too_new;
  StoredByFolder all = LoadHeaders(root, skipped, too_new);
  std::vector<FolderOutcome> outcomes;
  RemoveSuperseded(current, all, outcomes);

  std::vector<Report> captures;
  for (auto& [folder, stored] : all) {
    if (stored.headline.trend_step) captures.push_back(std::move(stored.headline));
  }
  const fs::path folder = root / kTrendFolder;
  std::error_code error;
  if (!too_new.ok()) {
    outcomes.push_back(Failure(folder, absl::UnimplementedError(absl::StrCat(
                                           too_new.message(), "; the trend stays as it is"))));
  } else if (captures.size() >= 2) {
    Report trend = MakeTrend(std::move(captures));
    trend.diagnostics.Merge(skipped);
    absl::StatusOr<OutputFolder> output = OutputFolder::Enter(folder);
    outcomes.push_back(output.ok() ? output->Write(trend, pool) : Failure(folder, output.status()));
  } else if (fs::exists(folder / kManifestFile, error)) {
    outcomes.push_back(Remove(folder, "a trend takes two captures"));
  }
  return outcomes;
}

}  // namespace

std::vector<FolderOutcome> FinishRuns(absl::Span<const FolderOutcome> outcomes, WorkerPool& pool) {
  std::map<fs::path, std::map<fs::path, bool>> runs;
  for (const FolderOutcome& outcome : outcomes) {
    runs[outcome.folder.parent_path()][outcome.folder] = !outcome.diagnostics.has_failure();
  }
  std::vector<FolderOutcome> all;
  for (const auto& [root, current] : runs) {
    for (FolderOutcome& outcome : FinishRun(root, current, pool)) all.push_back(std::move(outcome));
  }
  return all;
}

}  // namespace tbforge
