#include "cli/html.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "base/worker_pool.h"
#include "cli/shared.h"
#include "compare/diff.h"
#include "logdir/names.h"
#include "tensorboard/page.h"

namespace tbforge {
namespace {

using tensorboard::Page;

// Adds one of the reports of `analysis`, unless the page has it, under the name that TensorBoard
// would give it.
Page::Run AddPageRun(const std::filesystem::path& lead, const SourceReports& analysis,
                     const Report& report, Page& page) {
  const auto known = std::ranges::find(page.runs, &report, &Page::Run::report);
  if (known != page.runs.end()) return *known;
  const std::string& run = analysis.origins[&report - analysis.reports.data()].run;
  const std::string plain =
      Printable((lead / run / kOutputFolder / FolderName(report.name)).lexically_normal().string());
  std::string name = plain;
  for (int use = 2; std::ranges::count(page.runs, name, &Page::Run::name) > 0; ++use)
    name = absl::StrCat(plain, "#", use);
  return page.runs.emplace_back(Page::Run{name, &report});
}

// The last parts in which two paths differ: "v1" and "v2" for "v1/logs" and "v2/logs".
std::pair<std::string, std::string> NamesOfSides(absl::string_view base, absl::string_view next) {
  const auto parts_of = [](absl::string_view path) -> std::vector<std::string> {
    return absl::StrSplit(path, '/', [](absl::string_view part) {
      return !part.empty() && part != "." && part != "..";
    });
  };
  const std::vector<std::string> ours = parts_of(base);
  const std::vector<std::string> theirs = parts_of(next);
  const auto [one, other] =
      std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend());
  if (one == ours.rend() || other == theirs.rend()) return {"base", "new"};
  return {*one, *other};
}

// Both ways, since the view can swap them.
void AddPageComparisons(const Page::Run& one, const Page::Run& other, Page& page) {
  WorkerPool this_thread(1);
  page.comparisons.push_back(
      {one.name, other.name, compare::Diff(*one.report, *other.report, this_thread)});
  page.comparisons.push_back(
      {other.name, one.name, compare::Diff(*other.report, *one.report, this_thread)});
}

absl::Status PrintPage(const Page& page, const Arguments& arguments) {
  ASSIGN_OR_RETURN(const int jobs, ParseJobs(arguments));
  WorkerPool pool(jobs);
  WritePage(page, pool, std::cout);
  return absl::OkStatus();
}

}  // namespace

std::vector<Flag> PrintFlagsWithHtml() {
  std::vector<Flag> flags = PrintFlags();
  std::ranges::find(flags, "format", &Flag::name)->choices.emplace_back("html");
  return flags;
}

absl::StatusOr<bool> WantsHtml(const Arguments& arguments) {
  if (arguments.Text("format") != "html") return false;
  if (arguments.Has("table"))
    return absl::InvalidArgumentError("--format html has every table, so leave out --table");
  if (isatty(STDOUT_FILENO) != 0)
    return absl::InvalidArgumentError("--format html is for a file: add '> report.html'");
  return true;
}

absl::Status PrintReportPage(const SourceReports& analysis, const Arguments& arguments) {
  Page page = {absl::StrCat("tbforge report ", absl::StrJoin(arguments.operands, " "))};
  for (const Report& report : analysis.reports) {
    if (!report.kind.empty()) AddPageRun("", analysis, report, page);
  }
  if (page.runs.empty()) return absl::DataLossError("nothing could be read");
  // The Compare view opens on a run's neighbour. All pairs would grow with the square of the runs.
  std::ranges::sort(page.runs, {}, &Page::Run::name);
  std::map<std::string, const Page::Run*> last_of_kind;
  for (const Page::Run& run : page.runs) {
    const Page::Run*& last = last_of_kind[run.report->kind];
    if (last != nullptr) AddPageComparisons(*last, run, page);
    last = &run;
  }
  return PrintPage(page, arguments);
}

absl::Status PrintDiffPage(const SourceReports& base, const SourceReports& next,
                           absl::Span<const compare::SourcePair> pairs,
                           const Arguments& arguments) {
  Page page = {absl::StrCat("tbforge diff ", absl::StrJoin(arguments.operands, " "))};
  const auto [base_name, next_name] = NamesOfSides(arguments.operands[0], arguments.operands[1]);
  for (const compare::SourcePair& pair : pairs) {
    const Page::Run before = AddPageRun(base_name, base, *pair.base, page);
    const Page::Run after = AddPageRun(next_name, next, *pair.next, page);
    AddPageComparisons(before, after, page);
    if (page.start.empty())
      page.start = {{"view", "compare"}, {"base", before.name}, {"run", after.name}};
  }
  return PrintPage(page, arguments);
}

}  // namespace tbforge
