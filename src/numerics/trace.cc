#include "numerics/trace.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace tbforge::numerics {
namespace {

constexpr double kFreeCells = 1 << 22;
constexpr double kCellsPerInputByte = 2;

absl::Status Append(const Trace& part, Trace& whole, TraceBuilder& builder) {
  const std::vector<size_t> layout = builder.AddTensors(part.tensors);
  std::map<int64_t, size_t> start_by_core;
  for (const auto& [core, records] : part.cores) {
    const size_t start = start_by_core[core] = whole.cores[core].size();
    for (size_t execution = 0; execution < records.size(); ++execution) {
      absl::Status reserved = builder.Reserve(core, start + execution, part.steps[execution]);
      if (!reserved.ok()) return reserved;
      if (records[execution].states.empty()) continue;
      builder.PutRecord(core, start + execution, layout, records[execution]);
    }
  }
  for (Distribution distribution : part.distributions) {
    distribution.execution += start_by_core[distribution.core];
    distribution.tensor = layout[distribution.tensor];
    whole.distributions.push_back(std::move(distribution));
  }
  whole.replicas = std::max(whole.replicas, part.replicas);
  whole.has_steps = whole.has_steps && part.has_steps;
  whole.is_merged = whole.is_merged && part.is_merged;
  if (whole.graph_def.empty()) whole.graph_def = part.graph_def;
  return absl::OkStatus();
}

}  // namespace

absl::string_view Tensor::op_name() const {
  return absl::string_view(name).substr(0, name.rfind(':'));
}

Tensor UnnamedTensor(size_t cache_index) {
  return {.name = absl::StrCat(cache_index), .is_named = false};
}

TraceBuilder::TraceBuilder(Trace& trace, uint64_t input_bytes)
    : trace_(trace),
      max_cells_(kFreeCells + kCellsPerInputByte * static_cast<double>(input_bytes)) {}

size_t TraceBuilder::AddTensor(const Tensor& tensor) {
  const auto [entry, is_new] = index_by_name_.try_emplace(tensor.name, trace_.tensors.size());
  if (is_new) {
    trace_.tensors.push_back(tensor);
    own_layout_.push_back(entry->second);
  }
  return entry->second;
}

std::vector<size_t> TraceBuilder::AddTensors(const std::vector<Tensor>& tensors) {
  std::vector<size_t> layout;
  layout.reserve(tensors.size());
  for (const Tensor& tensor : tensors) layout.push_back(AddTensor(tensor));
  return layout;
}

absl::Status TraceBuilder::CheckSize(size_t executions) const {
  const double cells = static_cast<double>(trace_.tensors.size() + 1) *
                       static_cast<double>(executions) * static_cast<double>(trace_.cores.size());
  if (cells <= max_cells_) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrFormat(
      "%d tensors by %d executions by %d cores is far more than the input has values for",
      trace_.tensors.size(), executions, trace_.cores.size()));
}

absl::Status TraceBuilder::Reserve(int64_t core, size_t execution, int64_t step) {
  std::vector<Record>& records = trace_.cores[core];
  absl::Status fits = CheckSize(std::max(execution + 1, trace_.executions()));
  if (!fits.ok()) return fits;
  if (execution >= trace_.executions()) trace_.steps.resize(execution + 1, step);
  if (execution >= records.size()) records.resize(execution + 1);
  return absl::OkStatus();
}

void TraceBuilder::Put(int64_t core, size_t execution, size_t tensor, State state,
                       const float* values) {
  Record& record = trace_.cores[core][execution];
  const size_t width = trace_.columns.size();
  if (tensor >= record.states.size()) {
    record.states.resize(trace_.tensors.size(), State::kAbsent);
    record.values.resize(trace_.tensors.size() * width);
  }
  record.states[tensor] = state;
  std::copy_n(values, width, &record.values[tensor * width]);
}

void TraceBuilder::PutRecord(int64_t core, size_t execution, const std::vector<size_t>& layout,
                             Record record) {
  if (record.states.empty()) record.states.assign(layout.size(), State::kFinite);
  if (layout.size() <= own_layout_.size() &&
      std::equal(layout.begin(), layout.end(), own_layout_.begin())) {
    trace_.cores[core][execution] = std::move(record);
    return;
  }
  for (size_t i = 0; i < record.states.size(); ++i) {
    Put(core, execution, layout[i], record.states[i], record.at(i, trace_.columns.size()));
  }
}

absl::Status TraceBuilder::Finish() {
  absl::Status fits = CheckSize(trace_.executions());
  if (!fits.ok()) return fits;
  for (auto& [core, records] : trace_.cores) records.resize(trace_.executions());
  return absl::OkStatus();
}

Trace Join(absl::Span<const Trace* const> traces, Diagnostics& diagnostics) {
  const auto has_values = [](const Trace* trace) { return trace->executions() > 0; };
  const auto* first = std::ranges::find_if(traces, has_values);
  if (first == traces.end()) return {};
  Trace whole = {.origin = (*first)->origin,
                 .mode = (*first)->mode,
                 .columns = (*first)->columns,
                 .has_steps = true,
                 .is_merged = true,
                 .wall_time = (*first)->wall_time};
  TraceBuilder builder(whole, std::numeric_limits<uint32_t>::max());
  for (const Trace* trace : traces) {
    if (!has_values(trace)) continue;
    if (trace->columns == whole.columns) {
      diagnostics.FailIfError(Append(*trace, whole, builder));
    } else {
      diagnostics.Fail(absl::StrCat(trace->origin,
                                    ": left out, because it has other signatures than ",
                                    whole.origin, "; convert it on its own"));
    }
  }
  const absl::Status finished = builder.Finish();
  diagnostics.FailIfError(finished);
  return finished.ok() ? whole : Trace();
}

}  // namespace tbforge::numerics
