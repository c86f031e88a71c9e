// Runs the commands of the query language on one cost graph.
#pragma once

#include <array>
#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "query/cost_graph_names.h"
#include "query/hierarchy.h"
#include "query/settings.h"

namespace tbforge::query {

inline constexpr std::array<absl::string_view, 7> kCommands = {"scope",  "graph", "code", "op",
                                                               "advise", "set",   "help"};

// InvalidArgument, with a suggestion, unless `word` is one of kCommands.
absl::Status CheckCommand(absl::string_view word);

// What `help` prints.
std::string HelpText();

// The words that could finish the last word of `line`, in order.
std::vector<std::string> Completions(absl::string_view line, const CostGraph& graph);

// Errors are InvalidArgument for a wrong request and FailedPrecondition for one that the input
// cannot answer. Remarks on an answer go into `diagnostics`.
class Session {
 public:
  // With `is_json`, every result goes to `out` as JSON, whatever else -output does with it.
  Session(const CostGraph& graph, Settings defaults, bool is_json, std::ostream& out)
      : graph_(graph), defaults_(std::move(defaults)), is_json_(is_json), out_(out) {}

  // A command and its options, as typed. A wrong line has no effect; a blank one lists the options.
  absl::Status RunLine(absl::string_view line, Diagnostics& diagnostics);

  absl::Status Run(absl::string_view command, const Settings& settings, Diagnostics& diagnostics);

 private:
  absl::Status Show(View view, const Settings& settings, Diagnostics& diagnostics);
  absl::Status WriteTimelines(const Hierarchy& hierarchy, Settings settings,
                              Diagnostics& diagnostics);

  const CostGraph& graph_;
  Settings defaults_;
  const bool is_json_;
  std::ostream& out_;
  std::array<std::unique_ptr<Hierarchy>, kViewNames.size()> hierarchies_;  // Built on first use.
};

}  // namespace tbforge::query
