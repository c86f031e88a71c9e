#include "importers/debugger_v2/values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/wire.h"
#include "importers/tensor_tracer/elements.h"

namespace tbforge::debugger_v2 {
namespace {

using numerics::Census;

constexpr int kCurtHealthMode = 2;
constexpr int kConciseHealthMode = 3;
constexpr int kFullHealthMode = 4;

std::optional<Census> CensusOfHealth(int mode, absl::string_view content) {
  std::array<double, 11> row = {};
  const size_t count = std::min(content.size() / sizeof(double), row.size());
  if (count > 0) std::memcpy(row.data(), content.data(), count * sizeof(double));
  if (mode == kCurtHealthMode && count == 2) return Census{.is_bad = row[1] != 0};
  if (mode == kConciseHealthMode && count == 5) return Census::Of({row[1], row[4], row[3], row[2]});
  if (mode != kFullHealthMode || count != 11) return std::nullopt;
  Census census = Census::Of({row[4], row[7], row[6], row[5]});
  census.negatives = row[8];
  census.zeros = row[9];
  return census;
}

std::optional<Census> CensusOfElements(const tf::TensorProto& value) {
  constexpr std::array kFloats = {tf::DT_FLOAT, tf::DT_DOUBLE, tf::DT_HALF, tf::DT_BFLOAT16};
  if (std::ranges::count(kFloats, value.dtype()) == 0) return std::nullopt;
  Census::Counts counts;
  double zeros = 0;
  std::optional<Census::Range> range;
  for (const double element :
       tensor_tracer::DecodeElements(value).value_or(std::vector<double>())) {
    ++counts.size;
    if (std::isnan(element)) {
      ++counts.nans;
    } else if (std::isinf(element)) {
      ++(element > 0 ? counts.plus_infinities : counts.minus_infinities);
    } else {
      zeros += element == 0 ? 1 : 0;
      range =
          range ? Census::Range{std::min(range->least, element), std::max(range->greatest, element)}
                : Census::Range{element, element};
    }
  }
  Census census = Census::Of(counts);
  census.zeros = zeros;
  census.range = range;
  return census;
}

absl::string_view BytesField(absl::string_view message, uint32_t number) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(number)) return field.bytes();
  }
  return "";
}

}  // namespace

absl::string_view ModeName(int mode) {
  constexpr auto kNames =
      std::to_array<absl::string_view>({"an unknown", "NO_TENSOR", "CURT_HEALTH", "CONCISE_HEALTH",
                                        "FULL_HEALTH", "SHAPE", "FULL_NUMERICS", "FULL_TENSOR"});
  return kNames[mode > 0 && mode < std::ssize(kNames) ? mode : 0];
}

std::optional<Census> CensusOf(int mode, const tf::TensorProto& value) {
  return mode == kFullTensorMode ? CensusOfElements(value)
                                 : CensusOfHealth(mode, value.tensor_content());
}

bool ParseGraphTrace(absl::string_view record, GraphTrace& trace) {
  trace = {};
  absl::string_view body;
  WireCursor event(record);
  for (WireField field; event.Next(field);) {
    if (field.tag == Fixed64Tag(1)) trace.wall_time = std::bit_cast<double>(field.value);
    if (field.tag == BytesTag(10)) body = field.bytes();
  }
  absl::string_view value;
  WireCursor cursor(body);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(1)) trace.graph_id = field.bytes();
    if (field.tag == BytesTag(2)) trace.op_name = field.bytes();
    if (field.tag == VarintTag(3)) trace.slot = field.int64();
    if (field.tag == VarintTag(4)) trace.mode = static_cast<int>(field.value);
    if (field.tag == BytesTag(5)) value = field.bytes();
  }
  if (trace.mode != kFullTensorMode) {
    trace.census =
        CensusOfHealth(trace.mode, BytesField(value, tf::TensorProto::kTensorContentFieldNumber));
  } else if (tf::TensorProto tensor;
             value.size() <= INT_MAX &&
             tensor.ParseFromArray(value.data(), static_cast<int>(value.size()))) {
    trace.census = CensusOfElements(tensor);
  }
  return event.ok() && cursor.ok() && !trace.op_name.empty();
}

}  // namespace tbforge::debugger_v2
