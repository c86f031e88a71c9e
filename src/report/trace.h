// The events of a timeline on their way from an importer to a trace file.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge::trace {

// Text here is viewed, not owned, and may hold any bytes.
struct Arg {
  absl::string_view name;
  std::variant<int64_t, uint64_t, double, absl::string_view> value;
};

// What many slices have in common.
struct SliceKind {
  absl::string_view name;
  std::vector<Arg> args;
};

struct Slice {
  const SliceKind* kind = nullptr;
  int64_t start_ns = 0;  // Not negative.
  int64_t end_ns = 0;    // Not before the start.
  // Its part of the Batch's `args` and `flows`.
  uint32_t first_arg = 0;
  uint32_t arg_count = 0;
  uint32_t first_flow = 0;
  uint32_t flow_count = 0;
  bool starts_flows = false;  // Otherwise they end here.
};

// Slices of one thread. They may overlap and come in any order, but a thread looks best if each
// batch starts no earlier than the slices of the one before.
struct Batch {
  // A batch that starts neither continues the thread of the batch before it.
  bool starts_process = false;
  bool starts_thread = false;
  absl::string_view process_name;
  absl::string_view thread_name;

  std::vector<Slice> slices;
  std::vector<Arg> args;
  std::vector<uint64_t> flows;  // Arrows. Each id is below 2^53, and starts and ends once.

  absl::Span<const Arg> ArgsOf(const Slice& slice) const {
    return absl::MakeConstSpan(args).subspan(slice.first_arg, slice.arg_count);
  }
  absl::Span<const uint64_t> FlowsOf(const Slice& slice) const {
    return absl::MakeConstSpan(flows).subspan(slice.first_flow, slice.flow_count);
  }
};

// Step numbers as in the `steps` table, with both ends included.
struct StepRange {
  int64_t first = INT64_MIN;
  int64_t last = INT64_MAX;
};

class Sink {
 public:
  virtual ~Sink() = default;
  // Reorders each batch's slices. Nothing that they view is needed after the call.
  virtual absl::Status Write(absl::Span<Batch> batches) = 0;
};

}  // namespace tbforge::trace
