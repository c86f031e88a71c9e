// The modes that record a tensor's elements: part-tensor, full-tensor and full_tensor_summary.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "importers/tensor_tracer/model_names.h"
#include "importers/tensor_tracer/reading.h"
#include "importers/tensor_tracer/tracer_report.h"
#include "report/report.h"

namespace tbforge::tf {
class TensorProto;
}

namespace tbforge::tensor_tracer {

// Nothing if the elements are not real numbers.
std::optional<std::vector<double>> DecodeElements(const tf::TensorProto& tensor);

struct ElementSummary {
  std::array<float, kSummarySignatureNames.size()> values = {};  // By Signature.
  State state = State::kAbsent;
  int64_t nonfinite = 0;
  std::vector<Histogram::Bucket> buckets;
};

// The signatures as the tracer defines them, but summed in double precision. `elements` may be a
// sample of a tensor with `size` elements.
ElementSummary Summarize(absl::Span<const double> elements, uint64_t size);

// The product of the sizes, or an error if it or the rank is past the limits.
absl::StatusOr<uint64_t> CountElements(absl::Span<const int64_t> shape);

struct ElementRecord {
  std::string name;  // Empty if the record has a cache index instead.
  size_t cache_index = 0;
  int64_t core = 0;
  int64_t step = 0;
  const TracerReport* report = nullptr;
  ElementSummary summary;
};

// Fills `trace` from records in file order, which have no marks between executions.
absl::Status PlaceElements(std::vector<ElementRecord> records, const Reading& reading,
                           Trace& trace);

}  // namespace tbforge::tensor_tracer
