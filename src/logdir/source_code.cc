#include "logdir/source_code.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/python_paths.h"
#include "base/text.h"
#include "base/text_file.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kLinesAround = 5;
constexpr size_t kMostLineCharacters = 200;

// By file, the lines that the report's tables name.
std::map<std::string, std::set<int64_t>> NamedLines(const Report& report) {
  std::map<std::string, std::set<int64_t>> lines;
  for (const Table& table : report.tables) {
    const std::optional<size_t> column = table.FindColumn("location");
    if (!column || table.is_on_demand()) continue;
    for (size_t row = 0; row < table.size(); ++row) {
      const absl::string_view location = table.At(row, *column).text();
      const size_t colon = location.rfind(':');
      int32_t line = 0;
      if (colon != absl::string_view::npos && absl::SimpleAtoi(location.substr(colon + 1), &line) &&
          line > 0)
        lines[std::string(location.substr(0, colon))].insert(line);
    }
  }
  return lines;
}

bool EndsWithPath(absl::string_view path, absl::string_view end) {
  return path == end || absl::EndsWith(path, absl::StrCat("/", end));
}

std::vector<std::string> ReadLines(const fs::path& path, Diagnostics& diagnostics) {
  const absl::StatusOr<TextFile> file = TextFile::Open(path);
  if (!file.ok()) {
    diagnostics.Note(absl::StrCat("no source lines from ", file.status().message()));
    return {};
  }
  std::vector<std::string> lines;
  LineReader reader(file->text());
  for (absl::string_view line; reader.Next(line);)
    lines.push_back(Shorten(RepairUtf8(line), kMostLineCharacters));
  return lines;
}

}  // namespace

absl::StatusOr<SourceCode> SourceCode::List(const fs::path& folder) {
  SourceCode code;
  std::error_code error;
  code.folder_ = fs::canonical(folder, error);
  fs::recursive_directory_iterator entry;
  if (!error)
    entry = fs::recursive_directory_iterator(code.folder_,
                                             fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (absl::StartsWith(name, ".") || absl::EndsWith(name, "-packages"))
      entry.disable_recursion_pending();
    std::error_code gone;
    if (absl::EndsWith(name, ".py") && fs::is_regular_file(entry->symlink_status(gone)))
      code.files_by_name_.emplace(name, entry->path().lexically_relative(code.folder_));
  }
  if (!error) return code;
  return absl::InvalidArgumentError(absl::StrCat("--source takes a folder, and ",
                                                 Printable(folder.string()),
                                                 " cannot be listed: ", error.message()));
}

const std::string* SourceCode::Find(absl::string_view path, Diagnostics& diagnostics) const {
  // A profile has the end of a file's path, or its whole path on the machine that ran it.
  const bool is_whole = absl::StartsWith(path, "/") && !IsInInstalledPackage(path);
  std::vector<const std::string*> fitting;
  const auto [first, end] =
      files_by_name_.equal_range(std::string(path.substr(path.rfind('/') + 1)));
  for (auto entry = first; entry != end; ++entry) {
    const std::string& file = entry->second;
    if (is_whole ? EndsWithPath(path, file) : EndsWithPath((folder_ / file).string(), path))
      fitting.push_back(&file);
  }
  if (fitting.empty()) return nullptr;
  if (is_whole || fitting.size() == 1)
    return std::ranges::max(fitting, {}, [](const std::string* file) { return file->size(); });
  diagnostics.Note(
      absl::StrCat("no source lines for ", path,
                   ", as several files have that name; give --source a deeper folder"));
  return nullptr;
}

void SourceCode::AddLines(Report& report) const {
  const auto table = std::make_shared<Table>(
      TableHeading{.name = "source_lines",
                   .title = "Source lines",
                   .description = "The lines around each location, as they were at conversion.",
                   .columns = {{"location"}, {"file"}, {"first_line", Unit::kIdentifier}, {"text"}},
                   .keys = {"location"}});
  const std::map<std::string, std::set<int64_t>> named = NamedLines(report);
  for (const auto& [path, numbers] : named) {
    const std::string* file = Find(path, report.diagnostics);
    if (file == nullptr) continue;
    const std::vector<std::string> lines = ReadLines(folder_ / *file, report.diagnostics);
    for (const int64_t number : numbers) {
      if (number > std::ssize(lines)) break;
      const int64_t first = std::max<int64_t>(number - kLinesAround, 1);
      const int64_t last = std::min<int64_t>(number + kLinesAround, std::ssize(lines));
      table->AddRow({absl::StrCat(path, ":", number), *file, first,
                     absl::StrJoin(lines.begin() + first - 1, lines.begin() + last, "\n")});
    }
  }
  if (table->size() > 0) {
    report.tables.emplace_back(table->heading(),
                               [table](RowSink sink) { table->ForEachRow(sink); });
  } else if (!named.empty()) {
    report.diagnostics.Note("--source has none of the lines that this source names");
  }
}

}  // namespace tbforge
