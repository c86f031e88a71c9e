#include "importers/tensor_tracer/discover.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/log_search.h"
#include "base/status.h"
#include "base/text.h"
#include "importers/tensor_tracer/flags.h"
#include "importers/tensor_tracer/lines.h"
#include "importers/tensor_tracer/options.h"
#include "importers/tensor_tracer/sniff.h"
#include "importers/tensor_tracer/text_scanner.h"
#include "importers/tensor_tracer/tracer_report.h"

namespace tbforge::tensor_tracer {
namespace {

namespace fs = std::filesystem;

// The tracer's files in each folder, in natural order.
using Folders = std::map<fs::path, std::vector<Sniffed>>;

bool IsReport(const Sniffed& file) {
  return file.kind == FileKind::kReportProto || file.kind == FileKind::kTextReport;
}

bool IsSameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a.empty() ? "." : a, b.empty() ? "." : b, error);
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<FoundFile> ListFiles(const fs::path& folder, int depth) {
  std::vector<FoundFile> files;
  std::error_code error;
  for (fs::directory_iterator at(folder.empty() ? "." : folder, error), end; !error && at != end;
       at.increment(error)) {
    std::error_code unreadable;
    const fs::path path = folder / at->path().filename();
    if (at->is_regular_file(unreadable)) {
      FoundFile& file = files.emplace_back(FoundFile{path, at->file_size(unreadable)});
      // These are only looked at for a report, or for want of any other input.
      if (MayBeLog(path.filename().native(), file.Head()))
        SearchForMarks(path, {&kTracerMarks}, 0, file.marks).IgnoreError();
      file.cached_head.reset();
    } else if (depth > 0) {
      std::ranges::move(ListFiles(path, depth - 1), std::back_inserter(files));
    }
  }
  return files;
}

// A file that is named on its own still needs its report, and its number among the sources.
void AddNeighbours(const fs::path& folder, std::vector<Sniffed>& known) {
  for (FoundFile& file : ListFiles(folder, 0)) {
    const auto is_same = [&](const Sniffed& other) { return other.path == file.path; };
    if (std::ranges::any_of(known, is_same)) continue;
    Sniffed sniffed = Sniff(file);
    sniffed.is_wanted = false;
    if (sniffed.kind != FileKind::kOther) known.push_back(std::move(sniffed));
  }
}

Folders SniffAll(absl::Span<FoundFile> files) {
  Folders folders;
  std::set<fs::path> folders_of_named;
  for (FoundFile& file : files) {
    if (file.is_taken) continue;
    Sniffed sniffed = Sniff(file);
    if (sniffed.kind == FileKind::kOther) continue;
    file.is_taken = IsTraceFileName(PlainName(file.path)) || sniffed.kind <= FileKind::kReportProto;
    if (file.is_named && !IsReport(sniffed)) folders_of_named.insert(file.path.parent_path());
    folders[file.path.parent_path()].push_back(std::move(sniffed));
  }
  for (const fs::path& folder : folders_of_named) AddNeighbours(folder, folders[folder]);
  for (auto& [folder, known] : folders) {
    std::ranges::sort(known, NaturalLess, [](const Sniffed& file) { return file.path.string(); });
  }
  return folders;
}

// "<host>.<pid>" in "events.out.tfevents.<seconds>.<host>.<pid>.<n>.tensor_tracer".
std::string ProcessOf(const Sniffed& file) {
  constexpr absl::string_view kPrefix = "events.out.tfevents.";
  const std::string name = fs::path(PlainName(file.path)).stem().stem();
  return name.substr(std::min(name.find('.', kPrefix.size()), name.size()));
}

class Grouper {
 public:
  Grouper(const Folders& folders, const Flags& flags, const Options& options)
      : folders_(folders), flags_(flags), given_report_(options.Text(kTracerReport)) {}

  std::vector<Source> Run() const {
    std::vector<Source> sources;
    for (const auto& [folder, files] : folders_) {
      std::vector<Part> parts = GroupEvents(files);
      std::ranges::move(GroupText(folder, files), std::back_inserter(parts));
      absl::flat_hash_map<std::string, bool> is_wanted;
      for (const Sniffed& file : files) {
        if (!IsReport(file)) is_wanted[file.path.native()] = file.is_wanted;
      }
      for (size_t i = 0; i < parts.size(); ++i) {
        if (!KeepWanted(is_wanted, parts[i])) continue;
        sources.push_back({i == 0 ? "tensor_tracer" : absl::StrCat("tensor_tracer-", i + 1),
                           folder.empty() ? "." : folder,
                           {std::move(parts[i])}});
      }
    }
    return sources;
  }

 private:
  static void AddOnce(const fs::path& file, Part& part) {
    const auto is_same = [&](const fs::path& other) { return IsSameFile(file, other); };
    if (!file.empty() && std::ranges::none_of(part, is_same)) part.push_back(file);
  }

  bool IsGivenReport(const fs::path& path) const {
    return !given_report_.empty() && IsSameFile(path, given_report_);
  }

  // Drops the record files that were not asked for. False if none is left.
  bool KeepWanted(const absl::flat_hash_map<std::string, bool>& is_wanted_by_record_file,
                  Part& part) const {
    bool any = false;
    const fs::path first = part[0];
    std::erase_if(part, [&](const fs::path& path) {
      const auto is_wanted = is_wanted_by_record_file.find(path.native());
      if (is_wanted == is_wanted_by_record_file.end() || (path == given_report_ && path != first))
        return false;
      any = any || is_wanted->second;
      return !is_wanted->second;
    });
    return any;
  }

  // An empty file holds its process's place, so that later ones keep their names when it fills.
  std::vector<Part> GroupEvents(const std::vector<Sniffed>& files) const {
    std::set<std::string> hashes;
    std::set<std::string> processes;
    std::vector<std::pair<std::string, fs::path>> protos;
    for (const Sniffed& file : files) {
      if (file.kind == FileKind::kReportProto)
        protos.emplace_back(fs::path(PlainName(file.path)).extension().string().erase(0, 1),
                            file.path);
      if (file.kind != FileKind::kEvents) continue;
      hashes.insert(file.hash);
      processes.insert(ProcessOf(file));
    }
    std::vector<Part> parts;
    for (const Sniffed& file : files) {
      if (file.kind == FileKind::kEmptyEvents && processes.insert(ProcessOf(file)).second) {
        parts.push_back({file.path});
      }
      if (file.kind != FileKind::kEvents) continue;
      Part& part = parts.emplace_back(Part{file.path});
      AddOnce(given_report_, part);
      // A proto that no file starts with has been renamed, or describes a second graph.
      for (const auto& [hash, path] : protos) {
        if ((hash == file.hash || !hashes.contains(hash)) && !IsGivenReport(path))
          part.push_back(path);
      }
    }
    return parts;
  }

  std::vector<Part> GroupText(const fs::path& folder, const std::vector<Sniffed>& files) const {
    struct Group {
      Part part;
      std::set<int64_t> cores;  // Empty for a file that stands alone.
      bool has_report = false;
      bool is_log = false;
    };
    std::vector<Group> groups;
    for (const Sniffed& file : files) {
      if (file.kind != FileKind::kCoreRows && file.kind != FileKind::kTextRecords) continue;
      const bool is_log = !IsTraceFileName(PlainName(file.path));
      auto group = std::ranges::find_if(groups, [&](const Group& other) {
        return file.kind == FileKind::kCoreRows && other.is_log == is_log && !other.cores.empty() &&
               !other.cores.contains(file.core);
      });
      if (group == groups.end()) {
        group = groups.insert(group, {.has_report = file.has_report, .is_log = is_log});
      }
      group->part.push_back(file.path);
      if (file.kind == FileKind::kCoreRows) group->cores.insert(file.core);
    }
    std::ranges::stable_sort(groups, {}, &Group::is_log);
    std::vector<Part> parts;
    for (Group& group : groups) {
      AddOnce(given_report_, group.part);
      if (!group.has_report) {
        for (const fs::path& report : TextReportsFor(folder)) AddOnce(report, group.part);
      }
      parts.push_back(std::move(group.part));
    }
    return parts;
  }

  // The path in the flags is relative to where training ran. If that is not here, it is where
  // trace_dir leads to this folder.
  fs::path ReportInFlags(const fs::path& folder) const {
    if (flags_.report_file.empty()) return {};
    const fs::path trace_dir = fs::path(flags_.trace_dir).lexically_normal();
    const fs::path from_folder = fs::path(flags_.report_file).lexically_relative(trace_dir);
    std::error_code error;
    for (const fs::path& path :
         {(folder / from_folder).lexically_normal(), fs::path(flags_.report_file)}) {
      if (fs::is_regular_file(path, error)) return path;
    }
    return {};
  }

  // Reports in folders without records of their own: the nearest above, or else the only one
  // under the parent. A neighbouring run's report could fit by chance and give wrong names.
  std::vector<fs::path> StrayReports(const fs::path& folder) const {
    std::vector<fs::path> above;
    std::vector<fs::path> nearby;
    for (const auto& [other, files] : folders_) {
      if (!std::ranges::all_of(files, IsReport)) continue;
      for (const Sniffed& file : files) {
        if (file.kind != FileKind::kTextReport) continue;
        if (IsWithin(folder, other)) above.insert(above.begin(), file.path);
        if (IsWithin(other, folder.parent_path())) nearby.push_back(file.path);
      }
    }
    return above.empty() && nearby.size() == 1 ? nearby : above;
  }

  std::vector<fs::path> TextReportsFor(const fs::path& folder) const {
    std::vector<fs::path> reports;
    for (const Sniffed& file : folders_.at(folder)) {
      if (file.kind == FileKind::kTextReport) reports.push_back(file.path);
    }
    const fs::path in_flags = ReportInFlags(folder);
    if (!in_flags.empty() && (reports.empty() || IsSameFile(folder, flags_.trace_dir))) {
      return {in_flags};
    }
    return reports.empty() ? StrayReports(folder) : reports;
  }

  const Folders& folders_;
  const Flags& flags_;
  fs::path given_report_;
};

absl::Status CheckGivenReport(const std::string& path) {
  std::error_code error;
  if (fs::file_size(path, error) > 0 && !error) {
    const Sniffed sniffed = SniffNamed(path);
    if (IsReport(sniffed) || sniffed.has_report) return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--tracer-report ", Printable(path), ": ",
                   error ? error.message() : "holds no Tensor Tracer report, as text or proto"));
}

}  // namespace

absl::StatusOr<std::vector<Source>> DiscoverTraces(absl::Span<FoundFile> files,
                                                   const Options& options) {
  if (!options.Text(kTracerReport).empty())
    RETURN_IF_ERROR(CheckGivenReport(options.Text(kTracerReport)));
  const Folders folders = SniffAll(files);
  const absl::StatusOr<Flags> flags = ParseFlags(options);
  if (!flags.ok()) {
    // A variable left in the shell should not stop the conversion of other kinds of input.
    if (options.IsFromEnvironment(kTracerFlags) && folders.empty()) return std::vector<Source>();
    return flags.status();
  }
  std::vector<Source> sources = Grouper(folders, *flags, options).Run();
  if (!sources.empty() || flags->trace_dir.empty()) return sources;
  std::vector<FoundFile> located = ListFiles(flags->trace_dir, 1);  // With fingerprint folders.
  return Grouper(SniffAll(absl::MakeSpan(located)), *flags, options).Run();
}

}  // namespace tbforge::tensor_tracer
