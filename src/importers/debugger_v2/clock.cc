#include "importers/debugger_v2/clock.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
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
};

// Most ops of an eager loop run once a step. A step that was cut short adds a run to the early
// ones.
std::optional<std::pair<size_t, int64_t>> FirstOpOfLoop(
    const absl::flat_hash_map<size_t, Tally>& sites) {
  std::map<int64_t, int64_t> sites_by_runs;
  for (const auto& [site, tally] : sites) {
    if (tally.runs > 1) ++sites_by_runs[tally.runs];
  }
  if (sites_by_runs.empty()) return std::nullopt;
  const auto [runs, count] =
      *std::ranges::max_element(sites_by_runs, {}, [](const auto& entry) { return entry.second; });
  const auto first = std::ranges::min_element(sites, {}, [runs](const auto& entry) {
    return std::pair(entry.second.runs != runs && entry.second.runs != runs + 1,
                     entry.second.first);
  });
  return std::pair(first->first, runs * count);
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

// The training function is the one with most calls times ops, as long as that beats the eager loop.
// Traces of one name are the same function unless they differ in size, as Keras's for training and
// for validation do.
Clock FindClock(const Dump& dump, const Graphs& graphs) {
  struct Function {
    int64_t calls = 0;
    int64_t ops = 0;
  };
  Clock clock;
  absl::flat_hash_map<size_t, Tally> sites;
  std::map<std::string, Function> functions;
  Diagnostics reported_later;
  tfdbg::Event event;
  for (Records records(dump.executions, reported_later); records.NextMessage(event);) {
    const tfdbg::Event::Execution& execution = event.execution();
    ++sites.try_emplace(SiteOf(execution), Tally{.first = clock.execution_count++})
          .first->second.runs;
    if (!absl::StartsWith(execution.op_type(), "__inference_") ||
        absl::StrContains(execution.op_type(), "__backward_"))
      continue;
    Function& function = functions[execution.op_type()];
    if (function.calls++ == 0)
      function.ops = std::max<int64_t>(graphs.CountOpsWithin(execution.graph_id()), 1);
  }
  const auto loop = FirstOpOfLoop(sites);
  const auto work = [](const auto& entry) { return entry.second.calls * entry.second.ops; };
  const auto most = std::ranges::max_element(functions, {}, work);
  if (most == functions.end() || (loop && work(*most) < loop->second)) {
    if (loop) clock.eager_site = loop->first;
    return clock;
  }
  clock.function = std::string(FunctionName(most->first));
  for (const auto& [type, function] : functions) {
    if (FunctionName(type) == clock.function &&
        5 * std::abs(function.ops - most->second.ops) <= most->second.ops)
      clock.calls.insert(type);
  }
  return clock;
}

}  // namespace tbforge::debugger_v2
