// Which stretch of time each step is, and which it added to the run. All are on the host's clock.
#pragma once

#include <vector>

#include "profile/analysis/steps.h"

namespace tbforge::profile {

// The stretch of time that counts as the step.
struct Window {
  Interval time;
  bool is_shared =
      false;  // It holds for all devices. Otherwise each has its own work for a window.
  bool starts_on_host = is_shared;
};

// Each list is by step.
struct StepWindows {
  std::vector<Window> windows;
  std::vector<Interval> turns;  // From the end of the step before to its own.
  // The same, but without what precedes the first step's work, which may be a queue of earlier
  // work.
  std::vector<Interval> periods;
  // A pause between a main step and validation, such as for a checkpoint, counts for the next main
  // step. Most of these are empty.
  std::vector<Interval> earlier_pauses;
};

StepWindows FindStepWindows(const Timeline& timeline, const Steps& steps);

}  // namespace tbforge::profile
