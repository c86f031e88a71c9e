// A step's duration, period and breakdown. docs/xplane.md gives the rules to users.
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "profile/measure/measure.h"

namespace tbforge::profile {
namespace {

// One device's view of every step.
struct DeviceView {
  std::vector<bool> takes_part;
  std::array<std::vector<int64_t>, kActivityCount> ps;  // By activity, then step.
  std::vector<int64_t> busy_ps;
  std::vector<int64_t> infeed_ps;
  std::vector<int64_t> unattributed_ps;
  std::vector<int64_t> barrier_ps;
};

// A barrier precedes the ops of the program that it holds up.
std::vector<int64_t> BarriersByStep(const HostAnalysis& analysis, size_t device) {
  const std::vector<DeviceWork>& work = analysis.steps.work[device];
  std::vector<int64_t> by_step(work.size());
  for (const Track& track : analysis.timeline.tracks) {
    if (track.role != TrackRole::kTpuNotes || std::cmp_not_equal(track.device, device)) continue;
    size_t step = 0;
    for (const Annotation& barrier : track.annotations) {
      while (step < work.size() &&
             (work[step].extent.empty() || work[step].OnHostClock().end < barrier.end))
        ++step;
      if (step < work.size()) by_step[step] += barrier.length();
    }
  }
  return by_step;
}

DeviceView ViewFromDevice(const HostAnalysis& analysis, size_t device,
                          const std::vector<Window>& windows) {
  DeviceView view;
  std::vector<Interval> own_windows;
  for (size_t step = 0; step < windows.size(); ++step) {
    const DeviceWork& work = analysis.steps.work[device][step];
    const Interval& shared = windows[step].time;
    view.takes_part.push_back(!work.extent.empty());
    own_windows.push_back(
        windows[step].is_shared && !shared.empty()
            ? Interval{shared.start - work.clock_offset_ps, shared.end - work.clock_offset_ps}
            : work.extent);
  }

  // Each activity gets what it adds to the time that those before it cover.
  const Activities& own = analysis.times.devices[device];
  IntervalSet covered;
  std::vector<int64_t> covered_ps(windows.size());
  for (size_t i = 0; i < kActivityCount; ++i) {
    const auto activity = static_cast<Activity>(i);
    view.ps[i].resize(windows.size());
    if (activity == Activity::kUnattributed) continue;
    if (!own[activity].empty() || !analysis.times.host[activity].empty()) {
      covered.Unite(own[activity]);
      covered.Unite(analysis.times.host[activity]);
      std::vector<int64_t> now_ps = covered.LengthsWithin(own_windows);
      std::ranges::transform(now_ps, covered_ps, view.ps[i].begin(), std::minus());
      covered_ps = std::move(now_ps);
    }
    if (activity == Activity::kCopy) view.busy_ps = covered_ps;
  }
  view.unattributed_ps = own[Activity::kUnattributed].LengthsWithin(own_windows);
  view.barrier_ps = BarriersByStep(analysis, device);
  view.infeed_ps = own[Activity::kInputWait].LengthsWithin(own_windows);
  return view;
}

// The devices that worked for the step, or all if none did.
std::vector<const DeviceView*> ViewsOfStep(const std::vector<DeviceView>& views, size_t step) {
  std::vector<const DeviceView*> chosen;
  for (const DeviceView& view : views) {
    if (view.takes_part[step]) chosen.push_back(&view);
  }
  if (chosen.empty()) {
    for (const DeviceView& view : views) chosen.push_back(&view);
  }
  return chosen;
}

// By window: the host's waits for input during which no device worked.
std::vector<int64_t> WaitsWhileDevicesRest(const HostAnalysis& analysis,
                                           const std::vector<Interval>& windows) {
  const IntervalSet& waits = analysis.times.host[Activity::kInputWait];
  std::vector<int64_t> stalls(windows.size());
  if (waits.empty()) return stalls;
  IntervalSet covered;
  for (const Activities& device : analysis.times.devices) {
    covered.Unite(device[Activity::kCompute]);
    covered.Unite(device[Activity::kCollective]);
  }
  const std::vector<int64_t> working = covered.LengthsWithin(windows);
  covered.Unite(waits);
  std::ranges::transform(covered.LengthsWithin(windows), working, stalls.begin(), std::minus());
  return stalls;
}

// By step: such waits since the step before.
std::vector<int64_t> InputStalls(const HostAnalysis& analysis, const std::vector<Window>& windows) {
  std::vector<Interval> turns;
  for (size_t step = 0; step < windows.size(); ++step) {
    const Interval& host = analysis.steps.steps[step].host;
    Interval turn = host.empty() ? windows[step].time : host;
    if (step > 0 && !turns.back().empty() && !turn.empty()) {
      turn = {turns.back().end, std::max(turns.back().end, turn.end)};
    }
    turns.push_back(turn);
  }
  return WaitsWhileDevicesRest(analysis, turns);
}

void FillBreakdown(const std::vector<const DeviceView*>& views, size_t step, bool has_devices,
                   pb::StepTimes& times) {
  const auto mean = [&](auto times_of) {
    int64_t sum = 0;
    for (const DeviceView* view : views) sum += times_of(*view)[step];
    return sum / std::ssize(views);
  };
  const auto part = [&](Activity activity) {
    return mean(
        [&](const DeviceView& view) -> auto& { return view.ps[static_cast<size_t>(activity)]; });
  };
  times.set_compute_ps(part(Activity::kCompute) + part(Activity::kHostCompute) +
                       part(Activity::kProgramRun));
  times.set_uncovered_ps(part(Activity::kProgramRun) + mean([](const DeviceView& view) -> auto& {
                           return view.unattributed_ps;
                         }));
  times.set_barrier_ps(mean([](const DeviceView& view) -> auto& { return view.barrier_ps; }));
  times.set_collective_ps(part(Activity::kCollective));
  times.set_copy_ps(part(Activity::kCopy));
  times.set_input_wait_ps(part(Activity::kInputWait));
  times.set_compile_ps(part(Activity::kCompile));
  times.set_launch_ps(part(Activity::kLaunch));
  if (has_devices) {
    times.set_host_ops_ps(part(Activity::kHostCompute));
    times.set_device_busy_ps(mean([](const DeviceView& view) -> auto& { return view.busy_ps; }));
  }
  times.set_input_stall_ps(mean([](const DeviceView& view) -> auto& { return view.infeed_ps; }));
}

// Starts are compared on one side, host or device, since a device can lag by many steps.
std::optional<int64_t> Period(const Steps& steps, const std::vector<Window>& windows, size_t step) {
  if (step + 1 == windows.size() || !steps.steps[step + 1].is_complete) return std::nullopt;
  const bool are_alike = windows[step].starts_on_host == windows[step + 1].starts_on_host;
  const Interval& own = are_alike ? windows[step].time : steps.steps[step].host;
  const Interval& next = are_alike ? windows[step + 1].time : steps.steps[step + 1].host;
  if (own.empty() || next.empty() || next.start < own.start) return std::nullopt;
  return next.start - own.start;
}

pb::HostProfile::StepOrigin OriginOf(const Timeline& timeline, const Steps& steps) {
  if (steps.steps.empty()) return pb::HostProfile::NO_STEPS;
  if (steps.origin == StepCandidates::kMarkers && !timeline.are_markers_inferred)
    return pb::HostProfile::MARKER;
  const bool is_device =
      steps.origin == StepCandidates::kDeviceSteps || steps.origin == StepCandidates::kGroups;
  return is_device ? pb::HostProfile::DEVICE : pb::HostProfile::INFERRED;
}

}  // namespace

pb::HostProfile MeasureSteps(const HostAnalysis& analysis, WorkerPool& pool) {
  pb::HostProfile host;
  const Steps& steps = analysis.steps;
  host.set_step_origin(OriginOf(analysis.timeline, steps));
  host.set_main_step_name(std::string(steps.main_name));
  host.set_is_truncated(steps.is_truncated);
  if (steps.steps.empty()) {
    Interval active;
    for (size_t i = 0; i < kActivityCount; ++i) {
      active.Cover(analysis.times.host[static_cast<Activity>(i)].extent());
    }
    host.set_active_ps(active.length());
    host.set_input_wait_ps(WaitsWhileDevicesRest(analysis, {active})[0]);
    return host;
  }
  const std::vector<Window>& windows = analysis.step_times.windows;
  std::vector<DeviceView> views(steps.work.size());
  std::vector<int64_t> stalls;
  pool.ForEach(views.size() + 1, [&](size_t i) {
    if (i < views.size()) views[i] = ViewFromDevice(analysis, i, windows);
    if (i == views.size()) stalls = InputStalls(analysis, windows);
  });

  const std::vector<Interval>& turns = analysis.step_times.turns;
  const std::vector<Interval>& periods = analysis.step_times.periods;
  const std::vector<int64_t> busy_ps = analysis.busy.LengthsWithin(periods);
  const std::vector<Interval>& pauses = analysis.step_times.earlier_pauses;
  const std::vector<int64_t> busy_in_pause_ps = analysis.busy.LengthsWithin(pauses);

  for (size_t i = 0; i < steps.steps.size(); ++i) {
    const Step& step = steps.steps[i];
    pb::StepTimes& times = *host.add_steps();
    times.set_number(step.number);
    times.set_name(std::string(step.name));
    times.set_duration_ps(windows[i].time.length());
    if (const auto period = Period(steps, windows, i)) times.set_period_ps(*period);
    if (!step.host.empty()) times.set_host_ps(step.host.length());
    FillBreakdown(ViewsOfStep(views, i), i, !analysis.timeline.devices.empty(), times);
    times.set_input_stall_ps(std::max(times.input_stall_ps(), stalls[i]));

    times.set_is_cut(!step.is_complete);
    times.set_wall_ps(turns[i].length() + pauses[i].length());
    if (analysis.KnowsWhenDevicesRest())
      times.set_stall_ps(periods[i].length() + pauses[i].length() - busy_ps[i] -
                         busy_in_pause_ps[i]);
    // What precedes the first step is unknown, and may be a queue of earlier work.
    if (i > 0 && step.is_complete && steps.steps[i - 1].is_complete)
      times.set_gap_ps(std::max<int64_t>(times.wall_ps() - times.duration_ps(), 0));
  }
  return host;
}

}  // namespace tbforge::profile
