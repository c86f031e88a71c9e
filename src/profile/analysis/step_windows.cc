#include "profile/analysis/step_windows.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace tbforge::profile {
namespace {

// A marker that encloses the devices' work is the step. Otherwise it timed only the launch, and
// the step is the longest device's work. On a CPU, the host's part in a step is work too, as far as
// it does not just wait for the step before.
Window ChooseWindow(const Timeline& timeline, const Steps& steps, size_t step) {
  const Interval& host = steps.steps[step].host;
  if (timeline.markers_are_steps) return {host, true};
  Interval longest;
  for (const std::vector<DeviceWork>& device : steps.work) {
    const DeviceWork& work = device[step];
    if (work.extent.empty()) continue;
    if (longest.empty() || work.extent.length() > longest.length()) longest = work.OnHostClock();
  }
  if (longest.empty() || host.Contains(longest)) return {host, true};
  if (!timeline.devices.empty() || host.empty()) return {longest, false};
  int64_t start = host.start;
  for (const std::vector<DeviceWork>& device : steps.work) {
    if (step > 0) start = std::max(start, device[step - 1].extent.end);
  }
  return {
      {std::min(start, longest.start), std::max(host.end, longest.end)}, true, start == host.start};
}

std::vector<Interval> TurnsOfSteps(const Steps& steps, const std::vector<Window>& windows) {
  std::vector<Interval> turns;
  for (size_t i = 0; i < windows.size(); ++i) {
    Interval turn = windows[i].time;
    const bool follows_whole_step =
        i > 0 && steps.steps[i - 1].is_complete && !turns.back().empty();
    if (i == 0 || follows_whole_step) turn.Cover(steps.steps[i].host);
    if (follows_whole_step) turn = {turns.back().end, std::max(turns.back().end, turn.end)};
    turns.push_back(turn);
  }
  return turns;
}

void CarryPausesOverValidation(const Steps& steps, StepWindows& found) {
  found.earlier_pauses.resize(steps.steps.size());
  size_t first_aside = 0;  // 0 while there is none.
  for (size_t i = 1; i < steps.steps.size(); ++i) {
    const bool counts = steps.Counts(static_cast<int32_t>(i));
    if (!counts && steps.Counts(static_cast<int32_t>(i - 1))) first_aside = i;
    if (!steps.steps[i].is_complete) first_aside = 0;
    if (!counts || first_aside == 0) continue;
    Interval& turn = found.turns[first_aside];
    Interval own = found.windows[first_aside].time;
    own.Cover(steps.steps[first_aside].host);
    if (turn.start < own.start && own.start <= turn.end)
      found.earlier_pauses[i] = {std::exchange(turn.start, own.start), own.start};
    first_aside = 0;
  }
}

}  // namespace

StepWindows FindStepWindows(const Timeline& timeline, const Steps& steps) {
  StepWindows found;
  found.windows.reserve(steps.steps.size());
  for (size_t i = 0; i < steps.steps.size(); ++i)
    found.windows.push_back(ChooseWindow(timeline, steps, i));
  found.turns = TurnsOfSteps(steps, found.windows);
  CarryPausesOverValidation(steps, found);
  found.periods = found.turns;
  if (!found.windows.empty() && !found.windows[0].time.empty())
    found.periods[0] = found.windows[0].time;
  return found;
}

}  // namespace tbforge::profile
