#include "importers/tensor_tracer/elements.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "base/status.h"
#include "importers/tensor_tracer/model_names.h"
#include "proto/tensor.pb.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr double kSparseBelow = 1e-6;
constexpr size_t kMaxBuckets = 30;

// Tells which execution each record of one core belongs to. Most tensors print once per execution,
// so the commonest count of records is the number of executions, and the tensors with that count
// keep time for those in a branch, which print less often, or in a loop, which print more.
class Clock {
 public:
  void Count(size_t tensor) { ++tallies_[tensor].total; }

  // Call after all counting, once per record in file order.
  size_t Next(size_t tensor) {
    if (executions_ == 0) executions_ = CommonestTotal();
    Tally& tally = tallies_[tensor];
    if (tally.total > executions_ + 1) return now_;  // One more may be a cut-off last execution.
    const bool keeps_time = tally.total == executions_;
    const size_t execution = keeps_time ? tally.next : std::max(tally.next, now_);
    tally.next = execution + 1;
    if (keeps_time) now_ = std::max(now_, execution);
    return execution;
  }

  int64_t CountBranchTensors() const {
    return std::ranges::count_if(
        tallies_, [this](const auto& entry) { return entry.second.total < executions_; });
  }

 private:
  struct Tally {
    size_t total = 0;
    size_t next = 0;
  };

  size_t CommonestTotal() const {
    std::map<size_t, size_t> tensors_by_total;
    for (const auto& [tensor, tally] : tallies_) ++tensors_by_total[tally.total];
    return std::ranges::max_element(
               tensors_by_total, {},
               [](const auto& entry) { return std::pair(entry.second, entry.first); })
        ->first;
  }

  std::map<size_t, Tally> tallies_;
  size_t executions_ = 0;
  size_t now_ = 0;
};

std::vector<size_t> IndexTensors(const std::vector<ElementRecord>& records, TraceBuilder& builder,
                                 Trace& trace, Diagnostics& diagnostics) {
  std::set<const TracerReport*> reports;
  std::vector<size_t> indices;
  bool any_unnamed = false;
  for (const ElementRecord& record : records) {
    const TracerReport* report = record.report;
    if (report != nullptr && reports.insert(report).second) {
      builder.AddTensors(report->tensors);
      trace.replicas = std::max(trace.replicas, report->replicas);
      if (trace.graph_def.empty()) trace.graph_def = report->graph_def;
    }
    if (!record.name.empty()) {
      indices.push_back(builder.AddTensor({.name = record.name}));
    } else if (report != nullptr && record.cache_index < report->tensors.size()) {
      indices.push_back(builder.AddTensor(report->tensors[record.cache_index]));
    } else {
      indices.push_back(builder.AddTensor(UnnamedTensor(record.cache_index)));
      any_unnamed = true;
    }
  }
  if (any_unnamed) diagnostics.Note(std::string(kUnnamedNote));
  return indices;
}

double FromHalf(uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double size = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::nan("");
  return (bits & 0x8000) != 0 ? -size : size;
}

double FromBfloat(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits} << 16); }

// Elements lie packed in `content`, or else in the list for their type.
template <typename Stored, typename List>
std::vector<double> Widen(
    absl::string_view content, const List& list,
    double (*convert)(Stored) = [](Stored value) { return static_cast<double>(value); }) {
  std::vector<double> elements(content.size() / sizeof(Stored));
  for (size_t i = 0; i < elements.size(); ++i) {
    Stored value;
    std::memcpy(&value, content.data() + i * sizeof value, sizeof value);
    elements[i] = convert(value);
  }
  for (const auto value : list) elements.push_back(convert(static_cast<Stored>(value)));
  return elements;
}

}  // namespace

std::optional<std::vector<double>> DecodeElements(const tf::TensorProto& tensor) {
  const absl::string_view content = tensor.tensor_content();
  switch (tensor.dtype()) {
    case tf::DT_FLOAT:
      return Widen<float>(content, tensor.float_val());
    case tf::DT_DOUBLE:
      return Widen<double>(content, tensor.double_val());
    case tf::DT_HALF:
      return Widen<uint16_t>(content, tensor.half_val(), FromHalf);
    case tf::DT_BFLOAT16:
      return Widen<uint16_t>(content, tensor.half_val(), FromBfloat);
    case tf::DT_INT8:
      return Widen<int8_t>(content, tensor.int_val());
    case tf::DT_INT16:
      return Widen<int16_t>(content, tensor.int_val());
    case tf::DT_INT32:
      return Widen<int32_t>(content, tensor.int_val());
    case tf::DT_INT64:
      return Widen<int64_t>(content, tensor.int64_val());
    case tf::DT_BOOL:
      return Widen<uint8_t>(content, tensor.bool_val());
    case tf::DT_UINT8:
      return Widen<uint8_t>(content, tensor.int_val());
    case tf::DT_UINT16:
      return Widen<uint16_t>(content, tensor.int_val());
    case tf::DT_UINT32:
      return Widen<uint32_t>(content, tensor.uint32_val());
    case tf::DT_UINT64:
      return Widen<uint64_t>(content, tensor.uint64_val());
    default:
      return std::nullopt;
  }
}

ElementSummary Summarize(absl::Span<const double> elements, uint64_t size) {
  ElementSummary summary;
  double max = -std::numeric_limits<double>::infinity();
  double min = -max;
  double sum = 0;
  double squares = 0;
  double sparse = 0;
  for (const double element : elements) {
    max = std::max(max, element);
    min = std::min(min, element);
    sum += element;
    squares += element * element;
    sparse += std::abs(element) < kSparseBelow ? 1 : 0;
    summary.nonfinite += std::isfinite(element) ? 0 : 1;
  }
  if (std::isnan(squares)) max = min = squares;
  const double count = elements.empty() ? std::nan("") : static_cast<double>(elements.size());
  const double mean = sum / count;
  double spread = 0;
  for (const double element : elements) spread += (element - mean) * (element - mean);
  const std::array values = {std::sqrt(squares),        max,           min,
                             std::max(max, -min),       mean,          spread / count,
                             static_cast<double>(size), sparse / count};
  std::ranges::transform(values, summary.values.begin(),
                         [](double value) { return static_cast<float>(value); });

  const auto is_finite = [](float value) { return std::isfinite(value); };
  summary.state =
      std::ranges::all_of(summary.values, is_finite) ? State::kFinite : State::kOverflow;
  if (summary.nonfinite > 0) summary.state = State::kNonFinite;
  if (elements.empty()) summary.state = State::kEmpty;
  summary.buckets = MakeBuckets(elements, static_cast<int>(std::min(kMaxBuckets, elements.size())));
  return summary;
}

absl::StatusOr<uint64_t> CountElements(absl::Span<const int64_t> shape) {
  double count = 1;
  for (const int64_t size : shape) {
    if (size < 0) return absl::DataLossError("a tensor has an axis of negative size");
    count = size == 0 ? 0 : count * static_cast<double>(size);
  }
  if (shape.size() <= kMaxTensorRank && count <= kMaxTensorElements) {
    return static_cast<uint64_t>(count);
  }
  return absl::ResourceExhaustedError(absl::StrCat("a tensor is past the limit of ", kMaxTensorRank,
                                                   " axes and ", kMaxTensorElements, " elements"));
}

absl::Status PlaceElements(std::vector<ElementRecord> records, const Reading& reading,
                           Trace& trace) {
  std::vector<Signature> signatures;
  signatures.reserve(kSummarySignatureNames.size());
  for (const auto name : kSummarySignatureNames) signatures.push_back(ParseTracerSignature(name));
  trace.columns = Columns(std::move(signatures));

  TraceBuilder builder(trace, reading.input_bytes);
  const std::vector<size_t> tensors = IndexTensors(records, builder, trace, reading.diagnostics);
  std::map<int64_t, Clock> clocks;
  for (size_t i = 0; i < records.size(); ++i) clocks[records[i].core].Count(tensors[i]);

  int64_t iterations = 0;
  for (size_t i = 0; i < records.size(); ++i) {
    const int64_t core = records[i].core;
    const size_t tensor = tensors[i];
    const size_t execution = clocks[core].Next(tensor);
    RETURN_IF_ERROR(builder.Reserve(core, execution, records[i].step));
    ElementSummary& summary = records[i].summary;
    const Record& earlier = trace.cores[core][execution];
    auto values = summary.values;
    if (HasValues(earlier.state(tensor))) {
      trace.columns.Combine({earlier.at(tensor, values.size()), summary.values.data()},
                            values.data());
      ++iterations;
    }
    builder.Put(core, execution, tensor, std::max(summary.state, earlier.state(tensor)),
                values.data());
    trace.distributions.push_back(
        {core, execution, tensor, summary.nonfinite, std::move(summary.buckets)});
  }
  reading.diagnostics.Note("records taken as further turns of a loop and pooled with the first",
                           iterations);
  for (const auto& [core, clock] : clocks) {
    reading.diagnostics.Note(
        "tensors that are missing from some executions, placed by the records around them",
        clock.CountBranchTensors());
  }
  return builder.Finish();
}

}  // namespace tbforge::tensor_tracer
