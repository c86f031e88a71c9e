#include "logdir/merge.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "importers/formats.h"
#include "logdir/analyze.h"
#include "logdir/names.h"
#include "logdir/store.h"
#include "logdir/trend.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

// The files that make up one source.
struct Group {
  std::string kind;
  std::string name;
  Options options;
  std::vector<std::string> files;
  std::map<std::string, std::string> file_of_input;
};

// Whether `file` may join without counting some input twice.
absl::Status ClaimInputs(const std::string& file, const Measured& measured, Group& group) {
  for (const std::string& input : measured.inputs) {
    const auto earlier = group.file_of_input.find(input);
    if (earlier == group.file_of_input.end()) continue;
    return absl::AlreadyExistsError(
        absl::StrCat(file, ": left out, because ", earlier->second, " also holds ", input));
  }
  for (const std::string& input : measured.inputs) group.file_of_input[input] = file;
  return absl::OkStatus();
}

using Headers = std::map<std::string, Stored>;  // By file.

// A file that was mapped apart could not know the name of its source.
void NameSourcesTogether(const Format& format, const Options& given, Headers& headers) {
  std::vector<Measured*> all;
  std::map<std::string, std::string> outlines;
  Options options;
  for (auto& [file, stored] : headers) {
    Measured& measured = stored.measured;
    if (measured.kind != format.kind() || measured.inputs.empty() || measured.is_name_given)
      continue;
    all.push_back(&measured);
    options = stored.options.OverriddenBy(given);
    for (const std::string& input : measured.inputs)
      outlines.emplace(input, measured.outlines[input]);
  }
  std::vector<FoundFile> files;
  files.reserve(outlines.size());
  for (const auto& [input, outline] : outlines)
    files.push_back({.path = input, .outline = outline});
  std::map<fs::path, std::string> names;
  for (const Source& source :
       format.Discover(absl::MakeSpan(files), options).value_or(std::vector<Source>())) {
    for (const Part& part : source.parts) names[part.front()] = source.name;
  }
  for (Measured* measured : all) measured->name = names[measured->inputs.front()];
}

absl::StatusOr<std::vector<Group>> GroupFiles(absl::Span<const std::string> files,
                                              const Options& given, Diagnostics& problems) {
  std::map<std::pair<std::string, std::string>, Group> groups;
  Headers headers;
  for (const std::string& file : std::set(files.begin(), files.end())) {
    absl::StatusOr<Stored> stored = LoadReportHeader(file);
    problems.FailIfError(stored.status());
    if (stored.ok()) headers.emplace(file, *std::move(stored));
  }
  for (const Format* format : AllFormats()) {
    if (format->groups_by_outline()) NameSourcesTogether(*format, given, headers);
  }
  for (const auto& [file, stored] : headers) {
    const Measured& measured = stored.measured;
    const Options options = OptionsFor(measured.kind, stored.options.OverriddenBy(given));
    const Format* format = FindFormat(measured.kind);
    const bool is_joined = format != nullptr && format->JoinsSources(options);
    const auto [entry, is_new] = groups.try_emplace({measured.kind, is_joined ? "" : measured.name},
                                                    Group{measured.kind, measured.name, options});
    Group& group = entry->second;
    if (options != group.options) {
      return absl::InvalidArgumentError(absl::StrCat(file, " was mapped with other flags than ",
                                                     group.files.front(), "; map them alike"));
    }
    const absl::Status claimed = ClaimInputs(file, measured, group);
    problems.FailIfError(claimed);
    if (!claimed.ok()) continue;
    group.name = std::min(group.name, measured.name);
    group.files.push_back(file);
  }
  std::vector<Group> list;
  list.reserve(groups.size());
  for (auto& [key, group] : groups) list.push_back(std::move(group));
  if (!list.empty()) return list;

  const auto is_ours = [](const std::string& file) {
    std::error_code error;
    return fs::is_regular_file(file, error) && IsReportFile(FoundFile{file}.Head());
  };
  const std::string first_problem = problems.entries().front().message;
  if (std::ranges::any_of(files, is_ours)) return absl::DataLossError(first_problem);
  return absl::NotFoundError(first_problem + "\nLooked for files from 'tbforge map DUMP -o FILE'.");
}

Measured MergeGroup(const Group& group, WorkerPool& pool) {
  Measured all = {group.kind, group.name};
  std::mutex mutex;
  pool.ForEach(group.files.size(), [&](size_t index) {
    absl::StatusOr<Stored> stored = LoadReportFile(group.files[index], pool);
    if (stored.ok() && stored->measured.kind != group.kind) {
      stored = absl::DataLossError(group.files[index] + ": the file changed during the merge");
    }
    const std::lock_guard lock(mutex);
    all.unread.FailIfError(stored.status());
    if (stored.ok()) all.Merge(std::move(stored->measured));
  });
  std::ranges::sort(all.inputs);
  return all;
}

absl::StatusOr<Diagnostics> PublishPartial(const fs::path& file, const Measured& measured,
                                           const Options& options) {
  RETURN_IF_ERROR(PreparedReportFile(measured, options).Publish(file, nullptr));
  Diagnostics diagnostics = measured.unread;
  if (measured.partial != nullptr) diagnostics.Merge(measured.partial->diagnostics);
  return diagnostics;
}

// A slip such as `map -o *.xplane.pb` must not cost a dump.
absl::Status CheckReplaceable(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::is_empty(file, error) ||
      IsReportFile(FoundFile{file}.Head())) {
    return absl::OkStatus();
  }
  return absl::AlreadyExistsError(file.string() + ": not replaced, as tbforge did not write it");
}

}  // namespace

absl::StatusOr<Diagnostics> Map(absl::Span<const std::string> paths, const std::string& source_name,
                                const fs::path& file, const ReadContext& context) {
  ASSIGN_OR_RETURN(const Discovery discovery, Discover(paths, context.options, context.pool));
  if (discovery.sources.size() > 1) {
    return absl::InvalidArgumentError(absl::StrCat("map takes the files of one source, but found ",
                                                   discovery.sources.size(),
                                                   "; map each dump on its own"));
  }
  for (size_t i = 0; i < paths.size(); ++i) {
    if (!discovery.path_has_sources[i]) return NothingRecognised({paths[i]});
  }
  RETURN_IF_ERROR(CheckReplaceable(file));
  Measured measured = ReadSource(discovery.sources[0], context);
  // The dumps of joined runs can have the same name within their runs.
  const FoundSource& found = discovery.sources[0];
  const bool is_joined = found.format->JoinsRuns(context.options);
  measured.inputs = is_joined ? found.Inputs() : found.RelativeInputs();
  measured.is_name_given = !source_name.empty();
  if (measured.is_name_given) measured.name = source_name;
  for (const std::string& input :
       measured.is_name_given ? std::vector<std::string>() : found.Inputs()) {
    if (std::optional<std::string> outline = found.format->OutlineOf(input, Reach::kWhole))
      measured.outlines[is_joined ? input : RelativeTo(found.source.run_dir, input).string()] =
          *outline;
  }
  measured.unread.Merge(discovery.problems);
  return PublishPartial(file, measured, context.options);
}

absl::StatusOr<Diagnostics> MergeToFile(absl::Span<const std::string> files, const fs::path& file,
                                        const ReadContext& context) {
  Diagnostics problems;
  ASSIGN_OR_RETURN(const std::vector<Group> groups, GroupFiles(files, context.options, problems));
  if (groups.size() > 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("-o takes the files of one source, but these are of ", groups[0].name, " and ",
                     groups[1].name, "; merge them apart, or join captures with --one-capture"));
  }
  RETURN_IF_ERROR(CheckReplaceable(file));
  Measured measured = MergeGroup(groups[0], context.pool);
  measured.unread.Merge(problems);
  return PublishPartial(file, measured, groups[0].options);
}

absl::StatusOr<Conversion> MergeToRun(absl::Span<const std::string> files, const fs::path& out,
                                      const ReadContext& context) {
  Conversion conversion;
  ASSIGN_OR_RETURN(const std::vector<Group> groups,
                   GroupFiles(files, context.options, conversion.problems));
  conversion.outcomes.resize(groups.size());
  context.pool.ForEach(groups.size(), [&](size_t index) {
    const Group& group = groups[index];
    const fs::path folder = out / kOutputFolder / FolderName(group.name);
    Measured measured = MergeGroup(group, context.pool);
    measured.outlines.clear();
    measured.is_name_given = false;
    // With one source it is clear whose part is missing, and its overview should say so.
    if (groups.size() == 1) measured.unread.Merge(std::exchange(conversion.problems, {}));
    absl::StatusOr<OutputFolder> output = OutputFolder::Enter(folder);
    conversion.outcomes[index] =
        output.ok() ? output->Write(std::move(measured), group.options, "", context.pool)
                    : Failure(folder, output.status());
  });
  std::ranges::move(FinishRuns(conversion.outcomes, context.pool),
                    std::back_inserter(conversion.outcomes));
  return conversion;
}

}  // namespace tbforge
