#include "profile/analysis/completeness.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/strings/string_view.h"

namespace tbforge::profile {
namespace {

// Where nothing else points to a loss, a step is cut if it has less than this share of the ops.
constexpr double kCutShare = 0.9;
constexpr int64_t kLongestStubPs = 2'000'000'000;

Interval WorkOfStep(const Steps& steps, size_t step) {
  Interval all;
  for (const std::vector<DeviceWork>& device : steps.work) {
    if (!device[step].extent.empty()) all.Cover(device[step].OnHostClock());
  }
  return all;
}

// Whether the host started work on a device within `time`.
bool StartsWork(const Timeline& timeline, const Interval& time) {
  return std::ranges::any_of(timeline.tracks, [&](const Track& track) {
    if (track.device != kHost || time.empty()) return false;
    auto event = std::ranges::lower_bound(track.annotations, time.start, {}, &Interval::start);
    for (; event != track.annotations.end() && event->start <= time.end; ++event) {
      if (IsCall(*event) || event->kind == Annotation::kModuleRun) return true;
    }
    return track.launching.LengthsWithin({time})[0] > 0;
  });
}

// Steps of one name do the same work, so each is held against the others.
void MarkAmong(const Timeline& timeline, const std::vector<size_t>& alike, Steps& result) {
  std::vector<Step>& steps = result.steps;
  std::vector<size_t> worked;
  std::vector<int64_t> counts;
  for (const size_t step : alike) {
    if (steps[step].device_op_count == 0) continue;
    worked.push_back(step);
    counts.push_back(steps[step].device_op_count);
  }
  if (worked.empty()) return;

  const size_t last = worked.back();
  const Interval last_work = WorkOfStep(result, last);
  int unanswered = 0;  // Steps that began after the last op was recorded, and still started work.
  for (const size_t step : alike) {
    if (step <= last) continue;
    steps[step].is_complete = false;
    if (unanswered < 2 && steps[step].host.start > last_work.end &&
        StartsWork(timeline, steps[step].host))
      ++unanswered;
  }
  if (unanswered == 2 && !timeline.devices.empty()) result.is_truncated = true;

  const auto fewest = [&](size_t begin, size_t end) {
    return static_cast<double>(*std::min_element(counts.data() + begin, counts.data() + end));
  };
  const auto last_count = static_cast<double>(counts.back());
  if (result.is_truncated || last != alike.back()) {
    const bool is_whole =
        counts.size() > 1 ? last_count >= fewest(0, counts.size() - 1) : !result.is_truncated;
    if (!is_whole) steps[last].is_complete = false;
  } else if (counts.size() > 2 && !steps[last].host.Contains(last_work) &&
             last_count < kCutShare * fewest(0, counts.size() - 1)) {
    steps[last].is_complete = false;
  }
  // A step that was found on a device may have begun before the profile did.
  if (counts.size() > 3 && steps[worked[0]].host.empty() &&
      static_cast<double>(counts[0]) < kCutShare * fewest(1, counts.size() - 1))
    steps[worked[0]].is_complete = false;

  if (!result.is_truncated) return;
  const auto usual = counts.begin() + std::ssize(counts) / 2;
  std::ranges::nth_element(counts, usual);
  for (const size_t step : alike) {
    if (static_cast<double>(steps[step].device_op_count) < kCutShare * static_cast<double>(*usual))
      steps[step].is_complete = false;
  }
}

}  // namespace

void MarkIncompleteSteps(const Timeline& timeline, Steps& steps) {
  steps.is_truncated = timeline.has_lost_events;
  std::map<absl::string_view, std::vector<size_t>> by_name;
  for (size_t i = 0; i < steps.steps.size(); ++i) by_name[steps.steps[i].name].push_back(i);
  for (const auto& [name, alike] : by_name) MarkAmong(timeline, alike, steps);
  // PyTorch opens one more marker just before the profiler stops.
  constexpr int64_t kStubDivisor = 20;
  if (const size_t count = steps.steps.size();
      timeline.markers_are_steps && count > 1 &&
      steps.steps.back().host.length() < steps.steps[count - 2].host.length() / kStubDivisor &&
      steps.steps.back().host.length() < kLongestStubPs)
    steps.steps.back().is_complete = false;

  // JAX returns before the GPU has worked, so without the GPU's events a marker says nothing.
  const bool lacks_all_work = timeline.has_untraced_gpu && timeline.framework == Framework::kJax;
  steps.is_truncated |= lacks_all_work;
  for (Step& step : steps.steps) {
    if (step.device_op_count == 0 && steps.is_truncated &&
        (lacks_all_work || !timeline.devices.empty()))
      step.is_complete = false;
  }
}

}  // namespace tbforge::profile
