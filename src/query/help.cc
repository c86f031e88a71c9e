// Help and completion at the prompt.
#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "query/session.h"

namespace tbforge::query {
namespace {

constexpr absl::string_view kCommandHelp = R"(Commands:
  scope    Nodes nested by the parts of their names
  graph    Each node above its inputs
  code     Nodes under the lines of source that made them
  op       One row per op type
  advise   The costliest parts, and what to try next
  set      Keep the options on this line for later commands
  help     This text. An empty line lists the options in force; quit or Ctrl-D leaves

Options follow a command as -name value, and hold for that line:
)";

constexpr absl::string_view kExamples = R"(
A list is split at commas. A regular expression must match a whole name.

Examples:
  scope -max_depth 3 -order_by micros
  op -select micros,occurrence,float_ops -order_by micros
  scope -account_type_regexes _trainable_variables -select params
  code -max_depth 100 -output pprof:outfile=profile.pb.gz
)";

// The values that could follow `option` and begin with `start`. Names grow a scope at a time.
std::set<std::string> Values(absl::string_view option, absl::string_view start,
                             const CostGraph& graph) {
  std::set<std::string> values;
  for (const absl::string_view choice : OptionChoices(option)) values.emplace(choice);
  if (option == "step") {
    for (const int64_t step : graph.steps) values.insert(absl::StrCat(step));
  } else if (option == "account_type_regexes") {
    for (const Node& node : graph.nodes()) {
      for (const absl::string_view type : node.types) values.insert(Printable(type));
    }
  } else if (absl::EndsWith(option, "_name_regexes")) {
    for (const Node& node : graph.nodes()) {
      if (!absl::StartsWith(node.name, start)) continue;
      const size_t slash = node.name.find('/', start.size());
      values.insert(Printable(node.name.substr(0, slash == node.name.npos ? slash : slash + 1)));
    }
  }
  return values;
}

}  // namespace

std::string HelpText() {
  std::string text(kCommandHelp);
  for (const OptionHelp& option : AllOptions()) {
    absl::StrAppendFormat(&text, "  -%-32s%s\n", absl::StrCat(option.name, " ", option.value_name),
                          option.meaning);
  }
  absl::StrAppend(&text, R"(
Measures, for -order_by and -select:
  micros, accelerator_micros, cpu_micros, bytes, peak_bytes, residual_bytes, output_bytes,
  params, float_ops, occurrence
Also for -select:
  device, op_types, input_shapes, tensor_value, instruction
Outputs:
  stdout, none, file:outfile=PATH, timeline:outfile=PATH, pprof:outfile=PATH
)",
                  kExamples);
  return text;
}

std::vector<std::string> Completions(absl::string_view line, const CostGraph& graph) {
  std::vector<absl::string_view> before = absl::StrSplit(line, ' ');
  absl::string_view start = before.back();
  before.pop_back();
  std::erase(before, "");

  std::set<std::string> words;
  if (before.empty()) {
    for (const absl::string_view command : kCommands) words.emplace(command);
  } else if (absl::StartsWith(before.back(), "-") && !absl::StartsWith(start, "-")) {
    start.remove_prefix(start.rfind(',') + 1);
    words = Values(absl::StripPrefix(before.back().substr(1), "-"), start, graph);
  } else {
    const std::string dashes = absl::StartsWith(start, "--") ? "--" : "-";
    for (const OptionHelp& option : AllOptions()) words.insert(dashes + option.name);
  }
  std::erase_if(words, [start](const std::string& word) { return !absl::StartsWith(word, start); });
  return {words.begin(), words.end()};
}

}  // namespace tbforge::query
