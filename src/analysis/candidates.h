// A step candidate is an event that may turn out to be a step: a marker if the profile has any, or
// else what best stands in for one. attribution.h traces each op back to a candidate, and steps.h
// makes steps of the candidates.

#pragma once

#include <cstdint>
#include <vector>

#include "model/spans.h"
#include "model/timeline.h"

namespace tbforge::profile {

inline constexpr int32_t kNoCandidate = -1;

struct Candidates {
  enum Kind : uint8_t { kMarkers, kDeviceSteps, kCalls, kProgramRuns };
  size_t size() const { return times.size(); }
  bool empty() const { return times.empty(); }

  Kind kind = kMarkers;
  // In order. One that was found on a device has an empty interval.
  std::vector<Interval> times;
  // The rest of their marks. A long profile has a million, so these go once the steps are made.
  struct Mark {
    uint32_t label = 0;
    uint64_t link = 0;
  };
  std::vector<Mark> marks;

  // When each is open on a track, with its index for a label. These spans do not nest.
  std::vector<SpanList> by_track;
};

// Finds the candidates of the first kind, in the order above, that the timeline has. There may be
// none at all.
Candidates FindCandidates(const Timeline& timeline);

// Stands in where no link leads from the host to the devices. It pairs markers in order with the
// devices' steps or program runs, and calls give way to those. Returns whether anything changed.
bool FallBackToDeviceOrder(const Timeline& timeline, Candidates& candidates);

}  // namespace tbforge::profile
