// Turns a line's events into a trace's slices.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/intervals.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/trace/flows.h"
#include "report/trace.h"

namespace tbforge::xplane {

// The stretches of time to keep, in order and apart from each other. Nothing keeps all.
using TraceWindows = std::optional<std::vector<Interval>>;

struct SlicedPiece {
  trace::Batch batch;
  std::vector<std::pair<size_t, FlowEnd>> flow_ends;  // By index into the batch's slices.
  absl::Status first_fault;
  int64_t damaged_events = 0;
  int64_t unplaced_events = 0;  // Totals of an aggregated plane.
  int64_t clipped_events = 0;
};

// Its arguments must outlive it, and it must outlive the pieces that it returns.
class PlaneSlicer {
 public:
  // `zero_ps` is the dump's time that becomes 0 in the trace.
  PlaneSlicer(const Space& space, const Plane& plane, const TraceWindows& windows, int64_t zero_ps);

  // `fields` are whole fields of the line's message. Safe to call from several threads.
  SlicedPiece Slice(const Line& line, absl::string_view fields) const;

 private:
  bool Keeps(const Interval& time) const;

  const Space& space_;
  const Plane& plane_;
  const TraceWindows& windows_;
  const int64_t zero_ps_;
  std::vector<trace::SliceKind> kinds_;  // Like the plane's event types.
};

}  // namespace tbforge::xplane
