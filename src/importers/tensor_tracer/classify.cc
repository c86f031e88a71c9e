#include "importers/tensor_tracer/classify.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace tbforge::tensor_tracer {
namespace {

// Applies `visit(state, values)` to each execution and core in which the tensor has values.
template <typename Visit>
void ForEachValue(Trace& trace, size_t tensor, Visit visit) {
  for (auto& [core, records] : trace.cores) {
    for (Record& record : records) {
      if (!HasValues(record.state(tensor))) continue;
      visit(record.states[tensor], record.at(tensor, trace.columns.size()));
    }
  }
}

// States start as kFinite, so only tensors with a value that could mean more get a closer look.
void ClassifyRecord(const Columns& columns, Record& record) {
  const float largest = columns.Has(Signature::kNanInf) ? 0 : std::numeric_limits<float>::max();
  const auto is_plain = [largest](float value) { return value >= 0 && value <= largest; };
  const size_t width = columns.size();
  const auto begin = record.values.begin();
  for (auto at = begin;
       (at = std::find_if_not(at, record.values.end(), is_plain)) != record.values.end();) {
    const size_t tensor = static_cast<size_t>(at - begin) / width;
    State& state = record.states[tensor];
    if (state != State::kAbsent) state = columns.Classify(record.at(tensor, width));
    at = begin + static_cast<ptrdiff_t>((tensor + 1) * width);
  }
}

// -1 is a legal minimum, maximum or mean, and merging turns it into other plausible numbers. Such
// a row is a sentinel if it never changes and the tracer had no reason to write it.
void MarkDisguisedSentinels(Trace& trace, Diagnostics& diagnostics) {
  const int64_t merged_cores = trace.is_merged ? trace.replicas : 1;
  const bool all_unknown = std::ranges::count(trace.columns.signatures(), Signature::kUnknown) ==
                           std::ssize(trace.columns.signatures());
  for (size_t tensor = 0; tensor < trace.tensors.size(); ++tensor) {
    if (trace.tensors[tensor].is_consumed && !all_unknown) continue;
    bool always = true;
    ForEachValue(trace, tensor, [&](State /*state*/, const float* values) {
      always = always && trace.columns.MatchesSentinel(values, merged_cores);
    });
    if (!always) continue;
    bool any = false;
    ForEachValue(trace, tensor, [&](State& state, const float* /*values*/) {
      state = State::kSentinel;
      any = true;
    });
    diagnostics.Note("unused tensors that hold only the tracer's start value, taken as sentinels",
                     any ? 1 : 0);
  }
}

// With only `mean`, say, an empty tensor looks like a NaN one. But real NaN reaches the weights
// and spreads in the next execution, while an empty tensor stays alone.
void MarkDisguisedEmpties(Trace& trace, Diagnostics& diagnostics) {
  if (trace.executions() < 2) return;
  const std::vector<Record>& records = trace.cores.begin()->second;
  std::vector<size_t> candidates;
  for (size_t tensor = 0; tensor < trace.tensors.size(); ++tensor) {
    if (std::max(records[0].state(tensor), records[1].state(tensor)) != State::kNonFinite) continue;
    bool always = true;
    ForEachValue(trace, tensor, [&](State /*state*/, const float* values) {
      always = always && trace.columns.MatchesEmpty(values);
    });
    if (!always) return;
    candidates.push_back(tensor);
  }
  if (2 * candidates.size() > trace.tensors.size()) return;
  for (const size_t tensor : candidates) {
    ForEachValue(trace, tensor,
                 [](State& state, const float* /*values*/) { state = State::kEmpty; });
    diagnostics.Note("tensors taken to be empty, not NaN; add the size signature to be sure");
  }
}

}  // namespace

void ClassifyValues(Trace& trace, WorkerPool& pool, Diagnostics& diagnostics) {
  pool.ForEach(trace.executions(), [&](size_t execution) {
    for (auto& [core, records] : trace.cores) ClassifyRecord(trace.columns, records[execution]);
  });
  MarkDisguisedSentinels(trace, diagnostics);
  MarkDisguisedEmpties(trace, diagnostics);
}

}  // namespace tbforge::tensor_tracer
