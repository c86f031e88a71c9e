#include "numerics/stored.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "base/content.h"
#include "base/limits.h"
#include "base/wire.h"
#include "base/wire_writer.h"
#include "proto/tracer_partial.pb.h"

namespace tbforge::numerics {
namespace {

template <typename T>
absl::string_view BytesOf(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

void StoreHeader(const Trace& trace, pb::TracerTrace& stored) {
  stored.set_origin(trace.origin);
  stored.set_mode(trace.mode);
  for (const Signature signature : trace.columns.signatures()) {
    stored.add_signature(static_cast<uint32_t>(signature));
  }
  for (const Tensor& tensor : trace.tensors) {
    pb::TracerTrace::Tensor& entry = *stored.add_tensor();
    entry.set_name(tensor.name);
    entry.set_op_type(tensor.op_type);
    entry.set_trace_point(tensor.trace_point);
    entry.set_op_index(tensor.op_index);
    entry.set_is_named(tensor.is_named);
    entry.set_is_consumed(tensor.is_consumed);
    entry.set_location(tensor.location);
    entry.set_is_scalar(tensor.is_scalar);
    for (const Tensor::Input& input : tensor.inputs) {
      pb::TracerTrace::Input& stored_input = *entry.add_input();
      stored_input.set_name(input.name);
      stored_input.set_traced_name(input.traced_name);
    }
  }
  for (const auto& [core, records] : trace.cores) stored.add_core(core);
  stored.mutable_step()->Add(trace.steps.begin(), trace.steps.end());
  stored.set_replicas(trace.replicas);
  stored.set_has_steps(trace.has_steps);
  stored.set_is_merged(trace.is_merged);
  stored.set_wall_time(trace.wall_time);
  stored.set_graph_def(trace.graph_def);
  if (trace.verdict) *stored.mutable_verdict() = *trace.verdict;
}

void StoreDistribution(const Distribution& distribution, pb::TracerDistribution& stored) {
  stored.set_core(distribution.core);
  stored.set_execution(distribution.execution);
  stored.set_tensor(distribution.tensor);
  stored.set_nonfinite(distribution.nonfinite);
  for (const Histogram::Bucket& bucket : distribution.buckets) {
    if (stored.edge().empty()) stored.add_edge(bucket.left);
    stored.add_edge(bucket.right);
    stored.add_count(static_cast<uint64_t>(bucket.count));
  }
}

// The bulk of a trace, so its bytes go to the sink from where they are.
void StoreRecord(int64_t core, size_t execution, const Record& record, PieceSink sink) {
  pb::TracerRecord stored;
  stored.set_core(core);
  stored.set_execution(execution);
  absl::string_view states = BytesOf(record.states);
  const bool are_alike = states.substr(1) == states.substr(0, states.size() - 1);
  if (are_alike && record.states[0] == State::kFinite) states = "";
  const absl::string_view values = BytesOf(record.values);
  const std::string between = BytesFieldLead(pb::TracerRecord::kValuesFieldNumber, values.size());
  const size_t size = states.size() + between.size() + values.size();
  std::string lead = stored.SerializeAsString() +
                     BytesFieldLead(pb::TracerRecord::kStatesFieldNumber, states.size());
  lead = EnclosingLead("", pb::TracerPiece::kRecordFieldNumber, lead, size);
  sink(EnclosingLead("", pb::TracerPartial::kPieceFieldNumber, lead, size));
  sink(states);
  sink(between);
  sink(values);
}

// Each Load function is false if its piece does not fit the trace.
bool LoadHeader(const pb::TracerTrace& stored, size_t input_bytes, Trace& trace) {
  std::vector<Signature> signatures;
  for (const uint32_t number : stored.signature()) {
    signatures.push_back(
        static_cast<Signature>(std::min(number, static_cast<uint32_t>(Signature::kUnknown))));
  }
  trace = {.origin = stored.origin(),
           .mode = stored.mode(),
           .columns = Columns(std::move(signatures)),
           .steps = {stored.step().begin(), stored.step().end()},
           .replicas = stored.replicas(),
           .has_steps = stored.has_steps(),
           .is_merged = stored.is_merged(),
           .wall_time = stored.wall_time(),
           .graph_def = stored.graph_def()};
  for (const pb::TracerTrace::Tensor& entry : stored.tensor()) {
    Tensor& tensor =
        trace.tensors.emplace_back(Tensor{entry.name(), entry.op_type(), entry.trace_point(),
                                          entry.op_index(), entry.is_named(), entry.is_consumed()});
    tensor.location = entry.location();
    tensor.is_scalar = entry.is_scalar();
    for (const auto& input : entry.input()) {
      tensor.inputs.push_back({input.name(), input.traced_name()});
    }
  }
  if (stored.has_verdict()) trace.verdict = stored.verdict();
  for (const int64_t core : stored.core()) trace.cores.try_emplace(core);
  const bool is_whole = trace.steps.empty() || (!trace.cores.empty() && trace.columns.size() > 0);
  return is_whole && trace.columns.size() <= kMaxSignatures &&
         TraceBuilder(trace, input_bytes).Finish().ok();
}

bool LoadRecord(const pb::TracerRecord& stored, Trace& trace) {
  std::string states = stored.states();
  if (states.empty() && trace.columns.size() > 0) {
    states.assign(stored.values().size() / sizeof(float) / trace.columns.size(),
                  static_cast<char>(State::kFinite));
  }
  const size_t values = states.size() * trace.columns.size();
  if (!trace.cores.contains(stored.core()) || stored.execution() >= trace.executions() ||
      values == 0 || states.size() > trace.tensors.size() ||
      stored.values().size() != values * sizeof(float)) {
    return false;
  }
  Record& record = trace.cores[stored.core()][stored.execution()];
  record.states.resize(states.size());
  std::memcpy(record.states.data(), states.data(), states.size());
  record.values.resize(values);
  std::memcpy(record.values.data(), stored.values().data(), stored.values().size());
  return std::ranges::max(record.states) <= State::kHarmless;
}

bool LoadDistribution(const pb::TracerDistribution& stored, Trace& trace) {
  if (!trace.cores.contains(stored.core()) || stored.execution() >= trace.executions() ||
      stored.tensor() >= trace.tensors.size() ||
      (!stored.count().empty() && stored.edge_size() != stored.count_size() + 1)) {
    return false;
  }
  Distribution& distribution = trace.distributions.emplace_back(
      Distribution{stored.core(), stored.execution(), stored.tensor(), stored.nonfinite()});
  for (int i = 0; i < stored.count_size(); ++i) {
    const auto count = static_cast<double>(std::min(stored.count(i), kMaxTensorElements));
    distribution.buckets.push_back({stored.edge(i), stored.edge(i + 1), count});
  }
  return true;
}

bool LoadPiece(absl::string_view bytes, size_t input_bytes, std::vector<Trace>& traces) {
  pb::TracerPiece piece;
  if (bytes.size() > INT_MAX ||
      !piece.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return false;
  }
  if (piece.has_trace()) return LoadHeader(piece.trace(), input_bytes, traces.emplace_back());
  if (traces.empty()) return false;
  if (piece.has_record()) return LoadRecord(piece.record(), traces.back());
  return !piece.has_distribution() || LoadDistribution(piece.distribution(), traces.back());
}

}  // namespace

void StoreTrace(const Trace& trace, absl::FunctionRef<void(absl::string_view)> sink) {
  pb::TracerPartial partial;
  pb::TracerPiece& piece = *partial.add_piece();
  std::string bytes;
  const auto emit = [&] {
    partial.SerializeToString(&bytes);
    sink(bytes);
    piece.Clear();
  };
  StoreHeader(trace, *piece.mutable_trace());
  emit();
  for (const auto& [core, records] : trace.cores) {
    for (size_t execution = 0; execution < records.size(); ++execution) {
      if (!records[execution].states.empty())
        StoreRecord(core, execution, records[execution], sink);
    }
  }
  for (const Distribution& distribution : trace.distributions) {
    StoreDistribution(distribution, *piece.mutable_distribution());
    emit();
  }
}

absl::StatusOr<std::vector<Trace>> LoadTraces(absl::string_view bytes) {
  std::vector<Trace> traces;
  WireCursor cursor(bytes);
  bool fits = true;
  for (WireField field; fits && cursor.Next(field);) {
    if (field.tag != BytesTag(pb::TracerPartial::kPieceFieldNumber)) continue;
    fits = LoadPiece(field.bytes(), bytes.size(), traces);
  }
  if (fits && cursor.ok()) return traces;
  return absl::DataLossError(absl::StrCat("the stored tensor values are damaged near offset ",
                                          cursor.position() - bytes.data()));
}

}  // namespace tbforge::numerics
