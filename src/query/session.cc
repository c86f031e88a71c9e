#include "query/session.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "query/advise.h"
#include "query/notes.h"
#include "query/result.h"
#include "query/writers.h"

namespace tbforge::query {
namespace {

absl::Status Unanswerable(absl::string_view what, absl::string_view why) {
  return absl::FailedPreconditionError(absl::StrCat(what, " is not available: ", why));
}

// "0-2, 7"
std::string ListSteps(const std::set<int64_t>& steps) {
  std::vector<std::string> ranges;
  for (auto first = steps.begin(); first != steps.end(); ++first) {
    const int64_t from = *first;
    while (std::next(first) != steps.end() && *std::next(first) - 1 == *first) ++first;
    ranges.push_back(from == *first ? absl::StrCat(from) : absl::StrCat(from, "-", *first));
  }
  return ranges.empty() ? "none" : absl::StrJoin(ranges, ", ");
}

std::optional<Field> PprofMeasure(const Settings& settings) {
  for (const Field measure : kMeasures) {
    if (settings.select == 1U << measure && measure != kOccurrence) return measure;
  }
  return std::nullopt;
}

absl::Status CheckRequest(const CostGraph& graph, View view, const Settings& settings) {
  if (settings.step >= 0 && !graph.steps.contains(settings.step)) {
    return absl::InvalidArgumentError(absl::StrCat("-step: there is no step ", settings.step,
                                                   "; available steps: ", ListSteps(graph.steps)));
  }
  if (settings.output == Output::kTimeline && view == View::kOp) {
    return absl::InvalidArgumentError("the op view has no timeline; use scope, graph or code");
  }
  if (settings.output == Output::kPprof && view != View::kCode) {
    return absl::InvalidArgumentError("only the code view can be written for pprof");
  }
  if (settings.output == Output::kPprof && !PprofMeasure(settings)) {
    return absl::InvalidArgumentError(
        "pprof output needs -select with exactly one of the times, bytes, params or float_ops");
  }
  return absl::OkStatus();
}

// A column that the input cannot give is left out, as long as another remains.
absl::Status CheckFields(const CostGraph& graph, const Settings& settings,
                         Diagnostics& diagnostics) {
  const auto& gaps = graph.gaps.fields;
  for (const Field measure : kMeasures) {
    if (!gaps[measure].empty() && (settings.order_by == measure || settings.minimum[measure] > 0)) {
      return Unanswerable(kFieldNames[measure], gaps[measure]);
    }
  }
  std::vector<std::string> missing;
  for (size_t field = 0; field < kFieldCount; ++field) {
    if (settings.select[field] && !gaps[field].empty()) {
      missing.emplace_back(Unanswerable(kFieldNames[field], gaps[field]).message());
    }
  }
  if (!missing.empty() && missing.size() == settings.select.count()) {
    return absl::FailedPreconditionError(absl::StrJoin(missing, "\n"));
  }
  for (std::string& message : missing) diagnostics.Note(std::move(message));
  return absl::OkStatus();
}

absl::Status CheckView(const CostGraph& graph, View view, const Settings& settings) {
  const Gaps& gaps = graph.gaps;
  if (view == View::kCode && !gaps.code_view.empty()) {
    return Unanswerable("the code view", gaps.code_view);
  }
  if (view != View::kCode && !gaps.op_views.empty()) {
    return Unanswerable(absl::StrCat("the ", kViewNames[static_cast<size_t>(view)], " view"),
                        gaps.op_views);
  }
  if (view == View::kGraph && !gaps.graph_view.empty()) {
    return Unanswerable("the graph view", gaps.graph_view);
  }
  if (view == View::kGraph && settings.output == Output::kTimeline &&
      !gaps.graph_timeline.empty()) {
    return Unanswerable("a timeline of the graph view", gaps.graph_timeline);
  }
  return absl::OkStatus();
}

absl::Status WriteFile(const std::string& path, absl::FunctionRef<void(std::ostream&)> write,
                       Diagnostics& diagnostics) {
  std::ofstream file(path, std::ios::binary);
  if (file) {
    write(file);
    file.close();
  }
  if (!file) {
    return absl::UnavailableError(
        absl::StrCat(path, ": cannot write: ", std::generic_category().message(errno)));
  }
  diagnostics.Note(absl::StrCat("wrote ", path));
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckCommand(absl::string_view word) {
  if (std::ranges::count(kCommands, word) > 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("'", word, "' is not a command; did you mean ", Nearest(word, kCommands), "?"));
}

absl::Status Session::RunLine(absl::string_view line, Diagnostics& diagnostics) {
  const std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (words.empty()) {
    if (!is_json_) out_ << DescribeSettings(defaults_);
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckCommand(words[0]));
  Settings settings = defaults_;
  // One text serves "help" and "help scope".
  for (auto rest = absl::MakeConstSpan(words).subspan(1); words[0] != "help" && !rest.empty();) {
    RETURN_IF_ERROR(TakeOption(rest, settings));
  }
  return Run(words[0], settings, diagnostics);
}

absl::Status Session::Run(absl::string_view command, const Settings& settings,
                          Diagnostics& diagnostics) {
  if (const auto* view = std::ranges::find(kViewNames, command); view != kViewNames.end()) {
    return Show(static_cast<View>(view - kViewNames.begin()), settings, diagnostics);
  }
  if (command == "advise") {
    NoteOptionsOfAdvise(settings, diagnostics);
    (is_json_ ? WriteAdviceJson : WriteAdviceText)(Advise(graph_), out_);
  } else if (command == "set") {
    defaults_ = settings;
  } else {
    out_ << HelpText();
  }
  return absl::OkStatus();
}

absl::Status Session::Show(View view, const Settings& settings, Diagnostics& diagnostics) {
  RETURN_IF_ERROR(CheckRequest(graph_, view, settings));
  RETURN_IF_ERROR(CheckView(graph_, view, settings));
  RETURN_IF_ERROR(CheckFields(graph_, settings, diagnostics));

  std::unique_ptr<Hierarchy>& hierarchy = hierarchies_[static_cast<size_t>(view)];
  if (!hierarchy) hierarchy = std::make_unique<Hierarchy>(graph_, view);
  const Result result = Evaluate(graph_, *hierarchy, settings);
  NoteSurprises(result, diagnostics);
  if (is_json_) WriteJson(result, out_, diagnostics);
  const auto write_text = [&](std::ostream& out) { WriteText(result, out, diagnostics); };
  const auto write_pprof = [&](std::ostream& out) {
    WritePprof(result, *PprofMeasure(settings), out);
  };
  switch (settings.output) {
    case Output::kStdout:
      if (!is_json_) write_text(out_);
      break;
    case Output::kFile:
      return WriteFile(settings.outfile, write_text, diagnostics);
    case Output::kPprof:
      return WriteFile(settings.outfile, write_pprof, diagnostics);
    case Output::kTimeline:
      return WriteTimelines(*hierarchy, settings, diagnostics);
    case Output::kNone:
      break;
  }
  return absl::OkStatus();
}

absl::Status Session::WriteTimelines(const Hierarchy& hierarchy, Settings settings,
                                     Diagnostics& diagnostics) {
  // A mean has no times of day, so the graph view gets a file for each step instead.
  const bool needs_step = hierarchy.view == View::kGraph && settings.step < 0;
  for (const int64_t step : needs_step ? graph_.steps : std::set{settings.step}) {
    settings.step = step;
    const auto write = [&](std::ostream& out) {
      WriteTimeline(Evaluate(graph_, hierarchy, settings), out);
    };
    RETURN_IF_ERROR(WriteFile(absl::StrCat(settings.outfile, "_", step), write, diagnostics));
  }
  return absl::OkStatus();
}

}  // namespace tbforge::query
