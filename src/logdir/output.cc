#include "logdir/output.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <set>
#include <system_error>
#include <tuple>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/units.h"
#include "logdir/manifest.h"
#include "logdir/names.h"
#include "logdir/store.h"
#include "proto/report.pb.h"
#include "tensorboard/republish.h"
#include "tensorboard/run.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

// What lies in an output folder, by whose it is.
struct Inventory {
  std::vector<std::string> event_files;  // Ours, sorted.
  std::set<std::string> other_files;     // Ours, without the manifest.
  std::vector<std::string> leftovers;    // Of a converter that was killed.
  std::set<std::string> foreign;
};

absl::StatusOr<Inventory> TakeInventory(const fs::path& folder) {
  const pb::Manifest manifest = ReadManifest(folder);
  Inventory inventory;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    const std::string name = at->path().filename();
    if (name == kManifestFile) continue;
    std::error_code ignored;
    const bool is_file = fs::is_regular_file(at->symlink_status(ignored));
    const bool is_listed =
        std::ranges::count(manifest.output(), name, &pb::Manifest::File::name) > 0;
    if (is_file && tensorboard::IsOwnEventFileName(name)) {
      inventory.event_files.push_back(name);
    } else if (is_file && PendingFile::IsTemporaryName(name)) {
      inventory.leftovers.push_back(name);
    } else if (is_file &&
               (is_listed || (name == kReportFile && IsReportFile(FoundFile{at->path()}.Head())))) {
      inventory.other_files.insert(name);
    } else {
      inventory.foreign.insert(name);
    }
  }
  if (error) {
    errno = error.value();
    return FileError(folder, "list the folder");
  }
  std::ranges::sort(inventory.event_files);
  return inventory;
}

absl::Status RemoveFiles(const fs::path& folder, const auto& names) {
  for (const std::string& name : names) {
    const fs::path path = folder / name;
    if (unlink(path.c_str()) != 0 && errno != ENOENT) return FileError(path, "remove");
  }
  return absl::OkStatus();
}

absl::Status CheckNothingIsInTheWay(const fs::path& folder, const Inventory& inventory,
                                    const Report& report) {
  for (const std::string& name : inventory.foreign) {
    const auto file = report.files.find(name);
    const bool would_replace =
        file != report.files.end() &&
        !FileHolds(folder / name, [&](PieceSink sink) { sink(file->second); });
    // TensorBoard follows one event file per folder, so ours would freeze another's curves.
    if (would_replace || name == kReportFile || tensorboard::IsEventFileName(name)) {
      return absl::AlreadyExistsError(
          absl::StrCat((folder / name).string(),
                       ": tbforge did not write this; move it away, or use --out DIR"));
    }
  }
  return absl::OkStatus();
}

absl::Status PublishManifest(const fs::path& folder, const std::set<std::string>& outputs,
                             pb::Manifest manifest) {
  for (const std::string& name : outputs) {
    pb::Manifest::File& output = *manifest.add_output();
    std::error_code error;
    output.set_name(name);
    output.set_size(fs::file_size(folder / name, error));
    if (manifest.has_recipe()) output.set_xxh3(ChecksumOfFile(folder / name));
  }
  return PublishFile(folder / kManifestFile, manifest.SerializeAsString());
}

pb::Manifest Describe(const FolderOutcome& outcome, const std::string& recipe) {
  pb::Manifest manifest;
  if (!recipe.empty()) manifest.mutable_recipe()->ParseFromString(recipe);
  manifest.set_subtitle(outcome.subtitle);
  manifest.set_series_count(outcome.series_count);
  manifest.set_is_unread(outcome.state == FolderOutcome::State::kFailed);
  for (const Diagnostic& diagnostic : outcome.diagnostics.entries()) {
    if (diagnostic.is_failure) manifest.add_failure(diagnostic.message);
  }
  return manifest;
}

absl::Status RecordUnread(const FolderOutcome& outcome, const std::string& recipe) {
  ASSIGN_OR_RETURN(const Inventory inventory, TakeInventory(outcome.folder));
  RETURN_IF_ERROR(RemoveFiles(outcome.folder, inventory.leftovers));
  return PublishManifest(outcome.folder, inventory.other_files, Describe(outcome, recipe));
}

// `report_file` is null if there is to be no report.pb.
absl::Status WriteFiles(Report& report, const PreparedReportFile* report_file,
                        const Options& options, const std::string& recipe, WorkerPool& pool,
                        FolderOutcome& outcome) {
  const fs::path& folder = outcome.folder;
  ASSIGN_OR_RETURN(Inventory inventory, TakeInventory(folder));
  RETURN_IF_ERROR(CheckNothingIsInTheWay(folder, inventory, report));
  RETURN_IF_ERROR(RemoveFiles(folder, inventory.leftovers));

  std::set<std::string> outputs;
  for (const auto& [name, bytes] : report.files) outputs.insert(name);
  if (report_file != nullptr) outputs.insert(kReportFile);
  const bool has_new_names = !std::ranges::includes(inventory.other_files, outputs);
  const pb::Manifest earlier = ReadManifest(folder);
  const bool has_other_recipe = earlier.has_recipe() && !IsCurrent(earlier, recipe, folder);
  absl::Status claimed;
  const auto claim_names = [&] {
    if (!has_new_names && !has_other_recipe && !earlier.output().empty()) return;
    inventory.other_files.insert(outputs.begin(), outputs.end());
    claimed = PublishManifest(folder, inventory.other_files, {});
  };
  tensorboard::Run run;
  pool.Run(
      {[&] { run = tensorboard::MakeRun(report, options.max_tags(), pool, outcome.diagnostics); },
       claim_names});
  RETURN_IF_ERROR(claimed);
  outcome.series_count = std::ssize(run.scalars);
  absl::StatusOr<tensorboard::PublishedRun> event_file;
  absl::Status stored;
  // Freeing what the views hold takes as long as writing the files, which need them no more.
  std::optional views =
      std::tuple(std::move(report.tables), std::move(report.trees), std::move(report.timeline));
  pool.Run({[&] { views.reset(); },
            [&] { event_file = tensorboard::PublishRun(run, folder, inventory.event_files); },
            [&] {
              if (report_file != nullptr)
                stored = report_file->Publish(folder / kReportFile, &report);
              for (const auto& [name, bytes] : report.files) {
                stored.Update(PublishFile(folder / name, bytes));
              }
            }});
  RETURN_IF_ERROR(event_file.status());
  RETURN_IF_ERROR(stored);

  std::erase_if(inventory.other_files,
                [&](const std::string& name) { return outputs.contains(name); });
  RETURN_IF_ERROR(RemoveFiles(folder, inventory.other_files));
  outputs.insert(event_file->file);
  outcome.retired_tag_count = event_file->retired_tag_count;
  if (event_file->regained_tag_count > 0) {
    outcome.diagnostics.Note(
        absl::StrCat("the run has regained ", Counted(event_file->regained_tag_count, "tag"),
                     "; restart a TensorBoard that was started after the run lost them"));
  }
  outcome.state = FolderOutcome::State::kConverted;
  outcome.diagnostics.Merge(report.diagnostics);
  return PublishManifest(folder, outputs, Describe(outcome, recipe));
}

FolderOutcome WriteReport(const fs::path& folder, Report report,
                          const PreparedReportFile* report_file, const Options& options,
                          const std::string& recipe, WorkerPool& pool) {
  FolderOutcome outcome = {.folder = folder,
                           .subtitle = report.Summary(),
                           .findings = report.findings,
                           .start_time = report.wall_time,
                           .end_time = report.end_time};
  const absl::Status status = WriteFiles(report, report_file, options, recipe, pool, outcome);
  if (status.ok()) return outcome;
  outcome = Failure(folder, status);
  outcome.diagnostics.Merge(report.diagnostics);
  return outcome;
}

}  // namespace

const char* FolderOutcome::StateName() const {
  switch (state) {
    case State::kConverted:
      return diagnostics.has_failure() ? "partial" : "converted";
    case State::kUnchanged:
      return "unchanged";
    case State::kRemoved:
      return "removed";
    case State::kFailed:
      break;
  }
  return "failed";
}

FolderOutcome Failure(const fs::path& folder, const absl::Status& status) {
  FolderOutcome outcome = {folder};
  outcome.diagnostics.Fail(absl::StrCat(
      status.message(), absl::IsPermissionDenied(status) ? "; --out DIR writes elsewhere" : ""));
  return outcome;
}

absl::StatusOr<OutputFolder> OutputFolder::Enter(const fs::path& path) {
  std::error_code error;
  // A logdir from elsewhere could hold such a link, to make us write wherever it likes.
  for (const fs::path& folder : {path.parent_path(), path}) {
    if (!fs::is_symlink(folder, error)) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        folder.string(), ": tbforge does not write through a symbolic link; use --out DIR"));
  }
  fs::create_directories(path, error);
  if (error) {
    errno = error.value();
    return FileError(path, "create the folder");
  }
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::Take(path));
  return OutputFolder(path, std::move(lock));
}

std::optional<FolderOutcome> OutputFolder::Unchanged(const std::string& recipe) const {
  const pb::Manifest manifest = ReadManifest(path_);
  if (!IsCurrent(manifest, recipe, path_)) return std::nullopt;
  FolderOutcome outcome = {
      path_,
      manifest.is_unread() ? FolderOutcome::State::kFailed : FolderOutcome::State::kUnchanged,
      manifest.subtitle(), std::clamp<int64_t>(manifest.series_count(), 0, INT32_MAX)};
  for (const std::string& failure : manifest.failure()) outcome.diagnostics.Fail(failure);
  return outcome;
}

FolderOutcome OutputFolder::Write(Measured measured, const Options& options,
                                  const std::string& recipe, WorkerPool& pool,
                                  const SourceCode* code) {
  const std::string lasting_recipe = measured.is_transient() ? "" : recipe;
  if (measured.partial != nullptr) {
    Report report;
    std::optional<PreparedReportFile> file;
    pool.Run({[&] { report = measured.Finalize(options, pool); },
              [&] { file.emplace(measured, options); }});
    if (code != nullptr) code->AddLines(report);
    // Freeing the measurements before the blobs are made lowers the peak of memory.
    if (!file->views_partial()) measured.partial.reset();
    return WriteReport(path_, std::move(report), &*file, options, lasting_recipe, pool);
  }
  FolderOutcome outcome = {.folder = path_, .diagnostics = measured.unread};
  outcome.diagnostics.FailIfError(RecordUnread(outcome, lasting_recipe));
  return outcome;
}

FolderOutcome OutputFolder::Write(const Report& report, WorkerPool& pool) {
  const std::string before = ReadManifest(path_).SerializeAsString();
  FolderOutcome outcome = WriteReport(path_, report, nullptr, {}, "", pool);
  if (outcome.state == FolderOutcome::State::kConverted &&
      ReadManifest(path_).SerializeAsString() == before) {
    return {path_, FolderOutcome::State::kUnchanged, outcome.subtitle, outcome.series_count};
  }
  return outcome;
}

absl::Status OutputFolder::Remove() {
  ASSIGN_OR_RETURN(const Inventory inventory, TakeInventory(path_));
  RETURN_IF_ERROR(RemoveFiles(path_, inventory.leftovers));
  RETURN_IF_ERROR(RemoveFiles(path_, inventory.event_files));
  RETURN_IF_ERROR(RemoveFiles(path_, inventory.other_files));
  RETURN_IF_ERROR(RemoveFiles(path_, std::array<std::string, 1>{kManifestFile}));
  rmdir(path_.c_str());
  return absl::OkStatus();
}

}  // namespace tbforge
