#include "importers/debugger_v2/clock.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace tbforge::debugger_v2 {
namespace {

struct Tally {
  int64_t runs = 0;
  int64_t first = 0;
  int64_t last = 0;
  bool is_backward = false;
};

struct EagerLoop {
  size_t first_site = 0;
  int64_t runs_per_step = 1;
  int64_t runs_of_all = 0;
};

// The rarest op of the backward pass runs once a step. Without any, most ops do.
int64_t CountEagerSteps(const absl::flat_hash_map<size_t, Tally>& sites) {
  std::optional<int64_t> fewest;
  std::map<int64_t, int64_t> sites_by_runs;
  for (const auto& [site, tally] : sites) {
    if (tally.runs < 2) continue;
    ++sites_by_runs[tally.runs];
    if (tally.is_backward) fewest = std::min(fewest.value_or(tally.runs), tally.runs);
  }
  if (fewest || sites_by_runs.empty()) return fewest.value_or(0);
  return std::ranges::max_element(sites_by_runs, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

// An op of the loop runs equally often in each step, and still runs in the second half of the dump.
// A step that was cut short adds a run to the early ones.
std::optional<EagerLoop> FindEagerLoop(const absl::flat_hash_map<size_t, Tally>& sites,
                                       int64_t execution_count) {
  const int64_t steps = CountEagerSteps(sites);
  std::optional<EagerLoop> loop;
  int64_t first = INT64_MAX;
  int64_t runs_of_all = 0;
  for (const auto& [site, tally] : sites) {
    if (steps == 0 || tally.runs < steps || tally.runs % steps > 1 ||
        2 * tally.last < execution_count)
      continue;
    runs_of_all += tally.runs;
    if (tally.first < first) loop = {site, tally.runs / steps};
    first = std::min(first, tally.first);
  }
  if (loop) loop->runs_of_all = runs_of_all;
  return loop;
}

}  // namespace

bool IsFunctionCall(absl::string_view op_type) {
  return absl::StartsWith(op_type, "__inference_") || absl::StartsWith(op_type, "__forward_");
}

absl::string_view FunctionName(absl::string_view op_type) {
  op_type = absl::StripPrefix(absl::StripPrefix(op_type, "__inference_"), "__forward_");
  return op_type.substr(0, op_type.rfind('_'));
}

size_t SiteOf(const tfdbg::Event::Execution& execution) {
  size_t hash = std::hash<std::string>()(execution.op_type());
  for (const std::string& id : execution.location().frame_id())
    hash = hash * 31 + std::hash<std::string>()(id);
  return hash;
}

bool Clock::EndsStep(const tfdbg::Event::Execution& execution) const {
  return calls.contains(execution.op_type());
}

// The training function is one that has gradient ops. Failing that, or among several, it is the one
// with most calls times ops. An eager loop with a backward pass, or with more work, beats it. Its
// other traces have its name, but so has Keras's function for validation, which has no gradients.
Clock FindClock(const Dump& dump, const Graphs& graphs) {
  struct Function {
    int64_t calls = 0;
    GraphSize size;
  };
  Clock clock;
  absl::flat_hash_map<size_t, Tally> sites;
  std::map<std::string, Function> functions;
  bool has_eager_gradients = false;
  Diagnostics reported_later;
  tfdbg::Event event;
  for (Records records(dump.executions, reported_later); records.NextMessage(event);) {
    const tfdbg::Event::Execution& execution = event.execution();
    Tally& tally = sites[SiteOf(execution)];
    if (tally.runs++ == 0) {
      tally.first = clock.execution_count;
      tally.is_backward = graphs.IsUnderGradient(execution.location());
      has_eager_gradients |= tally.is_backward;
    }
    tally.last = clock.execution_count++;
    if (!absl::StartsWith(execution.op_type(), "__inference_") ||
        absl::StrContains(execution.op_type(), "__backward_"))
      continue;
    Function& function = functions[execution.op_type()];
    if (function.calls++ == 0) function.size = graphs.SizeWithin(execution.graph_id());
  }
  const std::optional<EagerLoop> loop = FindEagerLoop(sites, clock.execution_count);
  const auto rank = [](const auto& entry) {
    return std::pair(entry.second.size.has_gradients,
                     entry.second.calls * std::max<int64_t>(entry.second.size.ops, 1));
  };
  const auto most = std::ranges::max_element(functions, {}, rank);
  if (most == functions.end() ||
      (loop && rank(*most) < std::pair(has_eager_gradients, loop->runs_of_all))) {
    if (loop)
      std::tie(clock.eager_site, clock.runs_per_step) =
          std::pair(loop->first_site, loop->runs_per_step);
    return clock;
  }
  clock.function = std::string(FunctionName(most->first));
  for (const auto& [type, function] : functions) {
    if (FunctionName(type) == clock.function &&
        function.size.has_gradients == most->second.size.has_gradients)
      clock.calls.insert(type);
  }
  return clock;
}

}  // namespace tbforge::debugger_v2
