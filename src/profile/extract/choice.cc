#include "profile/extract/choice.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/types/span.h"
#include "profile/extract/limits.h"

namespace tbforge::profile {
namespace {

Interval ExtentOfProfile(const Timeline& timeline) {
  Interval extent;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& annotation : track.annotations) extent.Cover(annotation);
    for (const PackedOps& piece : track.ops) {
      piece.ForEach<TpuOpSpan>([&](const TpuOpSpan& op) {
        const bool has_own_clock =
            track.role == TrackRole::kTpuOps || track.role == TrackRole::kTpuAsyncOps;
        const int64_t shift_ps = has_own_clock ? op.clock_offset_ns * 1000 : 0;
        extent.Cover({op.start + shift_ps, op.end + shift_ps});
      });
    }
  }
  return extent;
}

std::vector<ChosenStep> FrameSteps(const Steps& steps) {
  std::vector<ChosenStep> frames;
  frames.reserve(steps.steps.size());
  for (int32_t i = 0; i < std::ssize(steps.steps); ++i) {
    Interval work;
    for (const std::vector<DeviceWork>& device : steps.work) {
      if (!device[i].extent.empty()) work.Cover(device[i].OnHostClock());
    }
    Interval all = work;
    all.Cover(steps.steps[i].host);
    Interval turn = all;
    if (i > 0 && !all.empty() && !frames.back().turn.empty() && steps.steps[i - 1].is_complete &&
        frames.back().turn.end < all.end) {
      turn.start = frames.back().turn.end;
    }
    Interval window = turn;
    window.Cover(work);
    // A host that runs far ahead of its devices would bring many other steps into the window.
    if (all.length() / 3 <= turn.length()) window.Cover(all);
    frames.push_back({i, turn, window});
  }
  return frames;
}

// The steps in which the host compiled or traced a function, the longest wait first.
std::vector<int32_t> StepsThatCompile(const Timeline& timeline, const Steps& steps) {
  std::vector<std::pair<int64_t, int32_t>> found;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& event : track.annotations) {
      if (event.kind != Annotation::kCompilation && event.call_mode != CallMode::kTraced) continue;
      found.emplace_back(-event.length(), steps.OpenAt(event.start));
    }
  }
  std::ranges::sort(found);
  std::vector<int32_t> compiling;
  compiling.reserve(found.size());
  for (const auto& [length, step] : found) compiling.push_back(step);
  return compiling;
}

}  // namespace

std::vector<ChosenStep> ChooseSteps(const Timeline& timeline, const Steps& steps) {
  if (steps.steps.empty()) {
    const Interval extent = ExtentOfProfile(timeline);
    if (extent.length() <= 0) return {};
    return {{kNoStep, extent, extent}};
  }
  const std::vector<ChosenStep> frames = FrameSteps(steps);
  std::vector<ChosenStep> chosen;
  const auto choose = [&](absl::Span<const int32_t> wanted, size_t most) {
    const size_t limit = std::min(chosen.size() + most, kMostExcerpts);
    for (const int32_t step : wanted) {
      if (chosen.size() == limit) break;
      if (step == kNoStep || frames[step].window.length() <= 0) continue;
      if (std::ranges::count(chosen, step, &ChosenStep::step) == 0) chosen.push_back(frames[step]);
    }
  };

  std::vector<int32_t> counted;
  std::vector<int32_t> cut;
  for (const ChosenStep& frame : frames) {
    if (steps.Counts(frame.step)) counted.push_back(frame.step);
    if (!steps.steps[frame.step].is_complete) cut.push_back(frame.step);
  }
  std::vector<int32_t> slowest = counted;
  std::ranges::stable_sort(slowest, std::greater(),
                           [&](int32_t step) { return frames[step].turn.length(); });
  const size_t middle = counted.size() / 2;
  if (!counted.empty()) choose({slowest[middle], slowest[0], counted[middle]}, 3);
  choose(cut, 1);
  choose(StepsThatCompile(timeline, steps), 3);
  // Steps that are much like the median would only take room from it.
  if (counted.size() > kMostExcerpts) {
    const int64_t median_ps = frames[slowest[middle]].turn.length();
    std::erase_if(slowest, [&](int32_t step) {
      return frames[step].turn.length() - median_ps < median_ps / 4;
    });
  }
  choose(slowest, kMostExcerpts);
  return chosen;
}

}  // namespace tbforge::profile
