// The graph of a run of steps while it is built, with measured times in picoseconds.

#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/graph/sample.h"
#include "analysis/host_view.h"
#include "analysis/links.h"
#include "analysis/steps.h"
#include "base/intervals.h"
#include "model/ops.h"
#include "model/spans.h"

namespace tbforge::profile {

inline constexpr int64_t kNoTime = INT64_MIN;

struct NodeRef {
  uint32_t lane = 0;
  uint32_t index = 0;
};

struct DraftNode : Interval {
  static constexpr uint32_t kNoOp = 0;
  static constexpr uint32_t kMixedOps = 1;

  int64_t work_ps = 0;
  int64_t gap_ps = 0;
  HostState state;
  uint32_t op = kNoOp;  // As in pb::StepGraph.
  int32_t step = kNoStep;

  // The rest is for nodes on devices.
  // When the training thread let it go, and when the runtime passed it on to the device.
  int64_t launched = kNoTime;
  int64_t issued = kNoTime;
  int64_t launch_call_ps = 0;
  int64_t launch_lag_ps = 0;
  // Of several ops in one node: their number, and the work of those before the last, whose launch
  // the node has.
  uint32_t count = 1;
  int64_t lead_ps = 0;
  bool starts_run = true;  // The ops of a program or graph share one launch.
};

struct Lane {
  int device = kHost;
  bool has_launch_queue = false;
  std::vector<DraftNode> nodes;
};

struct DraftEdge {
  NodeRef to;
  NodeRef from;
  int64_t lag_ps = 0;
};

struct Draft {
  const DraftNode& operator[](NodeRef ref) const { return lanes[ref.lane].nodes[ref.index]; }

  StepRun steps;
  Interval time;
  size_t ops_in_node = 1;
  std::vector<Lane> lanes = {{}};  // The training thread's comes first.
  std::vector<DraftEdge> edges;
  // The ops that compute while the training thread waits for them or runs them, in order. They are
  // its work, and their labels are variants.
  std::vector<Span> host_ops;
  // By step, from the one before the run on: when the host had done its part.
  std::vector<int64_t> host_ends;
  // Every node of the other lanes, by its end.
  std::vector<std::pair<int64_t, NodeRef>> by_end;
};

// Fills the lanes of the devices, and Draft::host_ops.
void AddDeviceLanes(const HostAnalysis& analysis, const Lookback& lookback, Draft& draft);

// Finds what each node of a device waited for. Few profiles say so, and most edges are inferred
// from what ended just before.
void AddDeviceEdges(Draft& draft);

// Fills the training thread's lane, with its edges to and from the devices.
void AddHostLane(const HostAnalysis& analysis, Draft& draft);

// On a CPU, a compiler takes cores from the ops that run meanwhile, so it is not hidden behind
// them. This makes what those steps take beyond the usual the compiler's work.
void ChargeForSharedCores(const HostAnalysis& analysis, Draft& draft);

}  // namespace tbforge::profile
