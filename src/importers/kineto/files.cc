#include "importers/kineto/files.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "base/text.h"
#include "importers/chrome_trace/reader.h"
#include "re2/re2.h"

namespace tbforge::kineto {
namespace {

namespace fs = std::filesystem;

// The ranks of one cycle start to write within this time of each other.
constexpr int64_t kLongestGapInCycleMs = 30'000;

// Users add members of their own before the events, so the start is taken generously.
std::string StartOf(const fs::path& path) {
  constexpr size_t kStartBytes = 256 << 10;
  std::string start;
  // Reading the file reports any error.
  chrome_trace::StreamText({path}, [&](absl::string_view piece) {
    start.append(piece.data(), std::min(piece.size(), kStartBytes - start.size()));
    return start.size() < kStartBytes ? absl::OkStatus() : absl::CancelledError();
  }).IgnoreError();
  return start;
}

std::optional<int64_t> RankIn(const std::string& start) {
  static constexpr LazyRE2 kRank = {R"("distributedInfo":\s*\{[^{}]*"rank":\s*(\d+))", RE2::Latin1};
  int64_t rank = 0;
  return RE2::PartialMatch(start, *kRank, &rank) ? std::optional(rank) : std::nullopt;
}

struct Trace {
  fs::path path;
  std::optional<int64_t> rank;
};

// "trace_rank_step" from "trace_rank3_step12.json.gz".
std::string WithoutDigits(const fs::path& path) {
  std::string name = PlainName(path);
  std::erase_if(name, absl::ascii_isdigit);
  return name;
}

// "trace_rank#_step12.json" from "trace_rank3_step12.json".
std::string WithoutRank(const Trace& trace) {
  std::string name = PlainName(trace.path);
  const std::string rank = absl::StrCat("0*", trace.rank.value_or(0), R"((\D))");
  if (!RE2::Replace(&name, R"((?i)(rank\D?))" + rank, R"(\1#\2)"))
    RE2::Replace(&name, R"((^|\D))" + rank, R"(\1#\2)");
  return name;
}

// If all ranks have as many files, the first of each makes one source, and the second the next.
// Otherwise files belong together if their names differ only in the rank.
void AddByRank(std::vector<Trace> traces, const fs::path& folder, std::vector<Source>& sources) {
  std::ranges::sort(traces, NaturalLess, [](const Trace& trace) { return trace.path.native(); });
  std::map<int64_t, size_t> files_of_rank;
  for (const Trace& trace : traces) {
    if (trace.rank) ++files_of_rank[*trace.rank];
  }
  const bool is_even = std::ranges::all_of(
      files_of_rank, [&](const auto& one) { return one.second == files_of_rank.begin()->second; });
  std::map<std::string, size_t> source_of_cycle;
  std::set<std::string> names;
  for (const Trace& trace : traces) {
    if (trace.rank) {
      const auto [cycle, is_new] = source_of_cycle.try_emplace(
          is_even ? absl::StrCat(files_of_rank[*trace.rank]--) : WithoutRank(trace),
          sources.size());
      if (!is_new) {
        sources[cycle->second].parts.push_back({trace.path});
        continue;
      }
    }
    std::string name = "kineto-" + WorkerOf(trace.path);
    while (!names.insert(name).second) name += "_";
    sources.push_back({name, folder, {{trace.path}}});
  }
}

Source Joined(std::vector<Source> sources) {
  Source all = std::move(sources.front());
  for (Source& source : absl::MakeSpan(sources).subspan(1)) {
    std::ranges::move(source.parts, std::back_inserter(all.parts));
    all.name = std::min(all.name, source.name);
    all.run_dir = CommonFolder(all.run_dir, source.run_dir);
  }
  return all;
}

}  // namespace

std::optional<HandlerName> ParseHandlerName(absl::string_view file_name) {
  static constexpr LazyRE2 kName = {R"((?s)(.+)\.(\d{13})(?:\d{6})?\.pt\.trace\.json(?:\.gz)?)",
                                    RE2::Latin1};
  HandlerName name;
  const bool is_match =
      absl::StrContains(file_name, ".pt.trace.json") &&
      RE2::FullMatch({file_name.data(), file_name.size()}, *kName, &name.worker, &name.unix_ms);
  return is_match ? std::optional(name) : std::nullopt;
}

std::string WorkerOf(const fs::path& path) {
  if (const std::optional<HandlerName> name = ParseHandlerName(path.filename().native()))
    return name->worker;
  const std::string plain = PlainName(path);
  return std::string(absl::StripSuffix(absl::StripSuffix(plain, ".json"), ".pt.trace"));
}

bool ShowsKineto(absl::string_view text) {
  static constexpr LazyRE2 kCategory = {
      R"("cat":\s*"(?:cpu_op|user_annotation|cuda_runtime|python_function|kernel|Operator|Kernel|Runtime)\")",
      RE2::Latin1};
  const auto has = [text](absl::string_view key) { return absl::StrContains(text, key); };
  if (has("\"schemaVersion\"") && (has("\"traceEvents\"") || has("\"deviceProperties\"")))
    return true;
  return has("\"traceEvents\"") && RE2::PartialMatch({text.data(), text.size()}, *kCategory);
}

std::vector<std::string> NameCycles(absl::Span<const fs::path> files) {
  std::vector<std::pair<HandlerName, size_t>> named;
  for (size_t i = 0; i < files.size(); ++i) {
    if (std::optional<HandlerName> name = ParseHandlerName(files[i].filename().native()))
      named.emplace_back(*std::move(name), i);
  }
  std::ranges::sort(named, {},
                    [](const auto& one) { return std::tie(one.first.unix_ms, one.first.worker); });
  std::vector<std::string> names(files.size());
  std::set<std::string> workers;
  std::string cycle;
  int64_t last_ms = 0;
  for (const auto& [name, index] : named) {
    if (name.unix_ms - std::exchange(last_ms, name.unix_ms) > kLongestGapInCycleMs ||
        cycle.empty() || workers.contains(name.worker)) {
      workers.clear();
      cycle = absl::FormatTime("kineto-%Y_%m_%d_%H_%M_%E3S", absl::FromUnixMillis(name.unix_ms),
                               absl::UTCTimeZone());
    }
    workers.insert(name.worker);
    names[index] = cycle;
  }
  return names;
}

std::vector<Source> FindTraces(absl::Span<FoundFile> files, bool joins_all) {
  std::map<fs::path, std::pair<std::vector<fs::path>, std::vector<Trace>>> by_folder;
  for (FoundFile& file : files) {
    const std::string name = PlainName(file.path);
    if (file.is_taken || absl::EndsWith(name, ".tmp")) continue;
    if (ParseHandlerName(name)) {
      by_folder[file.path.parent_path()].first.push_back(file.path);
    } else if (const bool is_json = absl::EndsWith(name, ".json");
               is_json || absl::StartsWith(absl::StripLeadingAsciiWhitespace(file.Head()), "{")) {
      const std::string start = StartOf(file.path);
      if (!ShowsKineto(start) && !absl::EndsWith(name, ".pt.trace.json")) continue;
      by_folder[file.path.parent_path()].second.push_back({file.path, RankIn(start)});
    } else {
      continue;
    }
    file.is_taken = true;
  }
  // A short file that is named like its neighbours is a trace too, and reading it says what is
  // wrong.
  for (FoundFile& file : files) {
    const auto folder = by_folder.find(file.path.parent_path());
    if (file.is_taken || folder == by_folder.end() || file.Head().size() == FoundFile::kHeadBytes)
      continue;
    std::vector<Trace>& traces = folder->second.second;
    file.is_taken =
        std::ranges::any_of(traces, [name = WithoutDigits(file.path)](const Trace& trace) {
          return WithoutDigits(trace.path) == name;
        });
    if (file.is_taken) traces.push_back({file.path});
  }
  std::vector<Source> sources;
  for (auto& [folder, found] : by_folder) {
    const fs::path run_dir = folder.empty() ? "." : folder;
    std::map<std::string, std::vector<Part>> cycles;
    const std::vector<std::string> names = NameCycles(found.first);
    for (size_t i = 0; i < names.size(); ++i) cycles[names[i]].push_back({found.first[i]});
    for (auto& [name, parts] : cycles) sources.push_back({name, run_dir, std::move(parts)});
    AddByRank(std::move(found.second), run_dir, sources);
  }
  if (joins_all && !sources.empty()) return {Joined(std::move(sources))};
  return sources;
}

}  // namespace tbforge::kineto
