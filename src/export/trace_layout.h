// Viewers drop or stretch slices that overlap on one track without nesting. Real threads and
// streams have such slices, so each gets as many tracks as it needs.
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <string>
#include <utility>
#include <vector>

#include "export/trace.h"

namespace tbforge::trace {

// One thing to write. On each track, marks come in order of time and nest.
struct Mark {
  enum Type : uint8_t { kProcess, kTrack, kBegin, kEnd };

  Type type = kBegin;
  // Processes and tracks share one numbering, from 1, in the order in which to show them.
  int32_t process = 0;
  int32_t track = 0;
  int32_t lane = 0;              // For kTrack: 0 for a thread's first track.
  int64_t time_ns = 0;           // For kEnd, which a slice without length does not get.
  const Slice* slice = nullptr;  // For kBegin.
};

// The name that a kTrack mark gives its track.
std::string TrackName(const Batch& batch, const Mark& mark);

class Layout {
 public:
  // Sorts the slices, which the marks then point to.
  std::vector<Mark> Place(Batch& batch);

  // Ends the slices that are still open.
  void EndThread(std::vector<Mark>& marks);

 private:
  struct Lane {
    int32_t track = 0;
    int64_t now_ns = 0;            // Of its last mark.
    std::vector<int64_t> open_ns;  // When its open slices end, outermost first.
  };

  size_t ChooseLane(const Slice& slice, std::vector<Mark>& marks);
  size_t AddLane(std::vector<Mark>& marks);
  void EndSlices(Lane& lane, int64_t until_ns, std::vector<Mark>& marks) const;

  int32_t last_id_ = 0;
  int32_t process_ = 0;
  std::vector<Lane> lanes_;
  // Past the first few, lanes hold one slice at a time and are found by when they become free.
  using FreeLane = std::pair<int64_t, size_t>;
  std::priority_queue<FreeLane, std::vector<FreeLane>, std::greater<>> flat_lanes_;
};

}  // namespace tbforge::trace
