#pragma once

#include <cstdint>
#include <filesystem>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "query/cost_graph.h"
#include "report/format.h"

namespace tbforge::xplane {

// What the code view shows.
enum class CodeSource : uint8_t {
  kAny,     // The first of these that the capture has.
  kOps,     // Op time, under the source lines that the ops were compiled from.
  kPython,  // The time of the calls that the Python tracer saw.
};

struct GraphChoices {
  CodeSource code = CodeSource::kAny;
  bool ignores_steps = false;  // A negative step is the sum of the capture, not the mean.
};

// A node per op, with its self time summed over the hosts and devices of a capture. An op's launch
// on the host and its kernels share a node. Fails only if no dump can be read.
absl::StatusOr<query::CostGraph> LoadCostGraph(absl::Span<const Part> dumps,
                                               const GraphChoices& choices,
                                               const ReadContext& context);

// The step under which time outside all steps is collected while the graph is built.
inline constexpr int64_t kOutsideSteps = INT64_MIN;

}  // namespace tbforge::xplane
