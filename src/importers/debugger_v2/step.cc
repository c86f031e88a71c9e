#include "importers/debugger_v2/step.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge::debugger_v2 {
namespace {

using numerics::FlowValue;

// The arguments of a function that Python calls are not.
bool IsFromOtherGraph(const Graph& graph, absl::string_view untraced_input) {
  const auto op = graph.ops.find(untraced_input.substr(0, untraced_input.rfind(':')));
  const bool is_region = op != graph.ops.end() && (absl::EndsWith(op->second.type, "While") ||
                                                   absl::EndsWith(op->second.type, "If") ||
                                                   absl::EndsWith(op->second.type, "Case"));
  return is_region || !graph.outer_id.empty() ||
         absl::StrContains(untraced_input, "PartitionedCall");
}

class FlowBuilder {
 public:
  FlowBuilder(const Step& step, const Sites& sites, absl::Span<const numerics::Tensor> tensors)
      : step_(step), sites_(sites), tensors_(tensors), is_read_(step.observations.size()) {}

  numerics::Flow Build() && {
    for (const Observation& observation : step_.observations) Add(observation);
    for (const Execution& execution : step_.executions) {
      for (const int64_t id : execution.input_ids) {
        const auto input = by_tensor_id_.find(id);
        if (input != by_tensor_id_.end() && execution.updates_variable)
          flow_.results.push_back(input->second);
      }
    }
    // A call that raised or was killed has left traces, but no results.
    const size_t unfinished = step_.executions.empty() ? 0 : step_.executions.back().end;
    for (size_t i = 0; i < flow_.values.size(); ++i) {
      const Observation& observation = step_.observations[i];
      const Site& site = sites_[observation.site];
      if (site.is_stored ||
          (!is_read_[i] && !site.is_in_dataset && (observation.execution || i >= unfinished)))
        flow_.results.push_back(i);
    }
    return std::move(flow_);
  }

 private:
  void Link(size_t input, FlowValue& value) {
    value.inputs.push_back(input);
    is_read_[input] = true;
  }

  void LinkWithinGraph(const Site& site, FlowValue& value) {
    const Op* op = sites_.OpOf(value.tensor);
    if (op == nullptr) value.source = FlowValue::kHidden;
    if (op == nullptr || op->type == "ReadVariableOp") return;
    if (op->type == "Const") value.source = FlowValue::kConstant;
    if (op->type == "Placeholder") value.source = FlowValue::kGiven;
    for (const std::string& name : op->inputs) {
      const std::optional<size_t> input = sites_.Find(*site.graph, name);
      if (const auto latest = input ? latest_.find(*input) : latest_.end();
          latest != latest_.end()) {
        Link(latest->second, value);
      } else {
        value.untraced_inputs.emplace_back(site.graph->Behind(name));
      }
    }
    // The dump has no edges into or out of a nested graph, so bad elements are taken to come from
    // the bad values that nothing has read.
    const bool has_bad_input =
        std::ranges::any_of(value.inputs, [&](size_t i) { return flow_.values[i].census.is_bad; });
    const bool is_entry = value.source == FlowValue::kGiven ||
                          std::ranges::any_of(value.untraced_inputs, [&](const std::string& name) {
                            return IsFromOtherGraph(*site.graph, name);
                          });
    if (value.census.is_bad && is_entry && !has_bad_input && LinkToLooseEnds(call_start_, value)) {
      value.source = FlowValue::kComputed;
      value.are_inputs_inferred = true;
    }
  }

  // Those that were harmless in earlier steps count only if there are no others.
  bool LinkToLooseEnds(size_t first, FlowValue& value) {
    constexpr size_t kMostLooseEnds = 64;
    std::erase_if(loose_ends_, [&](size_t i) { return i < first || is_read_[i]; });
    const bool has_new =
        std::ranges::any_of(loose_ends_, [&](size_t i) { return !flow_.values[i].is_usual; });
    for (const size_t i : absl::MakeSpan(loose_ends_).subspan(0, kMostLooseEnds)) {
      if (!has_new || !flow_.values[i].is_usual) value.inputs.push_back(i);
    }
    return !loose_ends_.empty();
  }

  void LinkExecution(const Execution& execution, FlowValue& value) {
    for (const int64_t id : execution.input_ids) {
      if (const auto input = by_tensor_id_.find(id); input != by_tensor_id_.end()) {
        Link(input->second, value);
      } else if (tensors_[value.tensor].op_type != "ReadVariableOp") {
        value.untraced_inputs.emplace_back("from outside");
      }
    }
    if (!execution.is_call) return;
    value.source = FlowValue::kHidden;
    if (!value.census.is_bad || LinkToLooseEnds(execution.first_trace, value)) return;
    for (size_t i = execution.first_trace; i < execution.end; ++i) {
      if (flow_.values[i].census.is_bad && !sites_[flow_.values[i].tensor].is_in_dataset)
        value.inputs.push_back(i);
    }
  }

  void Add(const Observation& observation) {
    const Site& site = sites_[observation.site];
    const size_t index = flow_.values.size();
    FlowValue value = {.tensor = observation.site,
                       .census = observation.census,
                       .is_backward = site.is_backward,
                       .is_usual = site.is_usual};
    if (observation.execution) {
      LinkExecution(step_.executions[*observation.execution], value);
      by_tensor_id_[observation.tensor_id] = index;
      call_start_ = index + 1;
    } else {
      LinkWithinGraph(site, value);
      if (site.loop_body != nullptr) {
        // An op in a branch or a nested function need not run once a turn, but those of the body
        // do.
        int64_t& turn = turns_[site.loop_body];
        if (site.graph == site.loop_body) turn = runs_[observation.site]++;
        value.turns = {turn};
      }
      latest_[observation.site] = index;
      if (value.census.is_bad && !site.is_in_dataset) loose_ends_.push_back(index);
    }
    flow_.values.push_back(std::move(value));
  }

  const Step& step_;
  const Sites& sites_;
  absl::Span<const numerics::Tensor> tensors_;
  numerics::Flow flow_;
  std::vector<bool> is_read_;
  std::vector<size_t> loose_ends_;
  size_t call_start_ = 0;
  absl::flat_hash_map<size_t, size_t> latest_;  // By site.
  absl::flat_hash_map<size_t, int64_t> runs_;
  absl::flat_hash_map<const Graph*, int64_t> turns_;
  absl::flat_hash_map<int64_t, size_t> by_tensor_id_;
};

}  // namespace

numerics::Flow FlowOf(const Step& step, const Sites& sites,
                      absl::Span<const numerics::Tensor> tensors) {
  return FlowBuilder(step, sites, tensors).Build();
}

}  // namespace tbforge::debugger_v2
