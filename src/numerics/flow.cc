#include "numerics/flow.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "numerics/view.h"

namespace tbforge::numerics {
namespace {

// By value: whether bad elements lead from it to a result, only through values that pass `admits`.
std::vector<bool> Reach(const Flow& flow, absl::Span<const size_t> results,
                        absl::FunctionRef<bool(const FlowValue&)> admits) {
  std::vector<bool> is_reached(flow.values.size());
  const auto visit = [&](size_t i) {
    if (flow.values[i].census.is_bad && admits(flow.values[i])) is_reached[i] = true;
  };
  for (const size_t result : results) visit(result);
  for (size_t i = flow.values.size(); i-- > 0;) {
    if (!is_reached[i]) continue;
    for (const size_t input : flow.values[i].inputs) {
      if (std::ranges::count(flow.values[i].unused, input) == 0) visit(input);
    }
  }
  return is_reached;
}

// Beside a NaN, a result that is only infinite may well be so on purpose.
std::vector<size_t> WorstResults(const Flow& flow) {
  std::vector<size_t> with_nan = flow.results;
  std::erase_if(with_nan, [&](size_t i) { return !flow.values[i].census.has_nan(); });
  return with_nan.empty() ? flow.results : with_nan;
}

// By value: whether it only holds infinities that were put there on purpose. Of an argument's,
// those of a mask always count as such, and others only if `trusts_arguments`.
std::vector<bool> FindDeliberate(const Flow& flow, bool trusts_arguments) {
  std::vector<bool> is_deliberate(flow.values.size());
  for (size_t i = 0; i < flow.values.size(); ++i) {
    const FlowValue& value = flow.values[i];
    const Census& census = value.census;
    if (!census.is_bad || census.has_nan()) continue;
    bool has_bad_input = false;
    bool has_fault = false;
    for (const size_t input : value.inputs) {
      if (!flow.values[input].census.is_bad || std::ranges::count(value.unused, input) > 0)
        continue;
      has_bad_input = true;
      has_fault |= !is_deliberate[input];
    }
    if (value.source == FlowValue::kConstant) {
      is_deliberate[i] = true;
    } else if (value.source == FlowValue::kGiven) {
      is_deliberate[i] =
          value.is_usual ||
          (census.counts && (trusts_arguments || census.counts->plus_infinities == 0));
    } else if (has_bad_input) {
      is_deliberate[i] = !has_fault && (census.counts || value.is_usual);
    } else {
      is_deliberate[i] = value.is_usual && !value.untraced_inputs.empty();
    }
  }
  return is_deliberate;
}

pb::Verdict::Pass PassOf(const Flow& flow, size_t index) {
  if (!Reach(flow, flow.results, [](const FlowValue& value) { return !value.is_backward; })[index])
    return pb::Verdict::BACKWARD;
  std::vector<bool> follows_backward(index + 1);
  for (size_t i = 0; i <= index; ++i) {
    follows_backward[i] =
        flow.values[i].is_backward || std::ranges::any_of(flow.values[i].inputs, [&](size_t input) {
          return follows_backward[input];
        });
  }
  return follows_backward[index] ? pb::Verdict::UPDATE : pb::Verdict::FORWARD;
}

pb::Verdict::Value DescribeValue(const Flow& flow, absl::Span<const Tensor> tensors, size_t index) {
  constexpr size_t kMostOperands = 16;
  const FlowValue& value = flow.values[index];
  const Tensor& tensor = tensors[value.tensor];
  pb::Verdict::Value described;
  described.set_name(tensor.name);
  described.set_op_type(tensor.op_type);
  described.set_location(tensor.location);
  described.set_elements(value.census.Describe());
  described.set_pass(PassOf(flow, index));
  described.mutable_turn()->Add(value.turns.begin(), value.turns.end());
  described.set_is_given(value.source != FlowValue::kComputed);
  for (const size_t input : absl::MakeSpan(value.inputs).subspan(0, kMostOperands)) {
    pb::Verdict::Operand& operand = *described.add_input();
    operand.set_name(tensors[flow.values[input].tensor].name);
    operand.set_elements(flow.values[input].census.Describe());
  }
  for (const std::string& name : absl::MakeSpan(value.untraced_inputs).subspan(0, kMostOperands))
    described.add_input()->set_name(name);
  return described;
}

}  // namespace

Blame FindBlame(const Flow& flow, absl::Span<const Tensor> tensors) {
  const std::vector<bool> is_reached =
      Reach(flow, WorstResults(flow), [](const FlowValue&) { return true; });
  const auto first_reached = [&](auto is_wanted) -> std::optional<size_t> {
    for (size_t i = 0; i < is_reached.size(); ++i) {
      if (is_reached[i] && is_wanted(i)) return i;
    }
    return std::nullopt;
  };
  const std::optional<size_t> first = first_reached([](size_t) { return true; });
  if (!first) return {};
  const std::optional<size_t> nan =
      first_reached([&](size_t i) { return flow.values[i].census.has_nan(); });
  const std::vector<bool> is_deliberate = FindDeliberate(flow, /*trusts_arguments=*/!nan);
  const std::optional<size_t> fault = first_reached([&](size_t i) { return !is_deliberate[i]; });
  const size_t origin = fault.value_or(*first);

  Blame blame = {.origin = origin};
  blame.verdict.set_kind(!fault                                             ? pb::Verdict::PASSED_ON
                         : flow.values[origin].source == FlowValue::kHidden ? pb::Verdict::LOST
                                                                            : pb::Verdict::BLAMED);
  *blame.verdict.mutable_origin() = DescribeValue(flow, tensors, origin);
  if (nan && nan != origin) *blame.verdict.mutable_first_nan() = DescribeValue(flow, tensors, *nan);
  return blame;
}

std::vector<bool> FindHarmful(const Flow& flow) {
  std::vector<bool> is_harmful = Reach(flow, flow.results, [](const FlowValue&) { return true; });
  const std::vector<bool> is_deliberate = FindDeliberate(flow, /*trusts_arguments=*/false);
  for (size_t i = 0; i < is_harmful.size(); ++i) is_harmful[i] = is_harmful[i] && !is_deliberate[i];
  return is_harmful;
}

void AddToRecord(size_t tensor, const Census& census, bool is_harmless, Signature column,
                 Record& record) {
  if (tensor >= record.states.size()) {
    record.states.resize(tensor + 1, State::kAbsent);
    record.values.resize(tensor + 1);
  }
  float value = column == Signature::kNanInf ? static_cast<float>(census.is_bad) : census.peak();
  State& state = record.states[tensor];
  if (census.is_bad && !is_harmless) {
    state = State::kNonFinite;
    if (column == Signature::kMaxAbs)
      value = census.has_only_infinities() ? std::numeric_limits<float>::infinity() : std::nanf("");
  } else if (state == State::kAbsent || state == State::kFinite) {
    state = census.is_bad ? State::kHarmless : State::kFinite;
  }
  record.values[tensor] = Worse(record.values[tensor], value);
}

}  // namespace tbforge::numerics
