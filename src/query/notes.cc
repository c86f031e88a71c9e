#include "query/notes.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace tbforge::query {
namespace {

void NoteZeroColumns(const Result& result, Diagnostics& diagnostics) {
  const CostGraph& graph = result.graph;
  if (!graph.has_tfprof_units) return;
  const auto& select = result.settings.select;
  const auto is_measured = [&](Field m) { return select[m] && (IsTime(m) || IsBytes(m)); };
  if (graph.steps.empty() && std::ranges::any_of(kMeasures, is_measured)) {
    diagnostics.Note("times and bytes read 0 because no step was loaded; see --run_meta_path");
  }
  if (select[kFloatOps] && std::ranges::none_of(graph.nodes(), &Node::float_ops_per_run)) {
    diagnostics.Note("float_ops reads 0 because no node has a count; see --op_log_path");
  }
}

void NoteIdleOptions(const Result& result, Diagnostics& diagnostics) {
  if (result.settings.select[kTensorValue] && IsGrouped(result.view())) {
    diagnostics.Note("only the scope and graph views show tensor_value");
  }
  if (result.settings.select[kInstruction] && IsGrouped(result.view())) {
    diagnostics.Note("only the scope and graph views print instructions");
  }
  if (result.settings.account_displayed_only && result.view() == View::kCode) {
    diagnostics.Note("the code view ignores -account_displayed_op_only");
  }
}

void NoteUnmatchedPatterns(const Result& result, Diagnostics& diagnostics) {
  if (result.lines.size() > 1) return;
  const Settings& settings = result.settings;
  if (!settings.account_types.is_everything() &&
      std::ranges::none_of(result.tallies, &Tally::is_accounted)) {
    diagnostics.Note(
        "-account_type_regexes matches no node; -select op_types lists the types, and "
        "_trainable_variables comes from an op log");
  }
  const auto check = [&](absl::string_view option, const Patterns& patterns) {
    const auto matches = [&](const Item& item) { return patterns.Match(item.name); };
    if (patterns.sources().empty() || std::ranges::any_of(result.hierarchy.items, matches)) return;
    diagnostics.Note(absl::StrCat(option, " matches no row; it must match a whole name, as in ",
                                  ".*", patterns.sources().front(), ".*"));
  };
  check("-start_name_regexes", settings.start_names);
  check("-show_name_regexes", settings.show_names);
}

// Python calls are no ops, so a view of those has no op with a stack and gets no note.
void NoteOpsWithoutSource(const Result& result, Diagnostics& diagnostics) {
  constexpr double kLeastShare = 0.01;
  double placed = 0;
  double unplaced = 0;
  for (const Node& node : result.graph.nodes()) {
    if (!node.is_op || node.is_hidden) continue;
    (node.stack == kNoStack ? unplaced : placed) +=
        static_cast<double>(node.CostOf(result.settings.step)[kMicros]);
  }
  if (placed == 0 || unplaced < kLeastShare * (placed + unplaced)) return;
  diagnostics.Note(absl::StrFormat(
      "the code view lacks %.1f%% of the time, which is in ops without a source location",
      100 * unplaced / (placed + unplaced)));
}

}  // namespace

void NoteSurprises(const Result& result, Diagnostics& diagnostics) {
  NoteZeroColumns(result, diagnostics);
  NoteIdleOptions(result, diagnostics);
  NoteUnmatchedPatterns(result, diagnostics);
  if (result.view() == View::kCode) NoteOpsWithoutSource(result, diagnostics);
}

void NoteOptionsOfAdvise(const Settings& settings, Diagnostics& diagnostics) {
  if (settings.step >= 0) diagnostics.Note("advise ignores -step and looks at all steps");
  if (settings.output != Output::kStdout) {
    diagnostics.Note("advise ignores -output and prints to standard output");
  }
}

}  // namespace tbforge::query
