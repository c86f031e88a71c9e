// Estimates when a profiler itself ran, from the events that it had to record.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/timeline.h"

namespace tbforge::profile {

// What recording one event adds to a step. `scripts/bench overhead` holds these against clocks.
inline constexpr int64_t kXlaPythonCallPs = 700'000;
inline constexpr int64_t kTorchPythonCallPs = 1'700'000;
inline constexpr int64_t kTorchOpPs = 1'000'000;
inline constexpr int64_t kTorchShapesPs = 1'300'000;
inline constexpr int64_t kTorchAllocationPs = 1'500'000;

// Takes the events of the threads that run the steps, in any order.
class ProfilerCost {
 public:
  // The event began at `origin` + `offset`. Shifting the origin shifts the marks alike.
  void Add(int64_t origin, int64_t offset, int64_t cost_ps) {
    const int64_t begin = origin + offset / kStretchPs * kStretchPs;
    if (begin != open_.begin) Close(begin);
    open_.first_event = std::min(open_.first_event, origin + offset);
    open_.cost_ps += cost_ps;
  }
  void Add(ProfilerCost other) {
    other.Close();
    stretches_.insert(stretches_.end(), other.stretches_.begin(), other.stretches_.end());
  }

  // Marks that time on the training thread, whose markers or calls must be there.
  void Mark(Timeline& timeline) &&;

 private:
  // The cost stays within the code that caused it, and yet takes far fewer marks than events.
  static constexpr int64_t kStretchPs = 100'000'000;

  struct Stretch {
    int64_t begin = 0;
    int64_t first_event = INT64_MAX;
    int64_t cost_ps = 0;
  };
  void Close(int64_t next_begin = 0) {
    if (open_.cost_ps > 0) stretches_.push_back(open_);
    open_ = {next_begin};
  }

  Stretch open_;
  std::vector<Stretch> stretches_;
};

}  // namespace tbforge::profile
