#include "analysis/extract/choice.h"

#include <algorithm>
#include <utility>

#include "absl/types/span.h"
#include "analysis/compilations.h"
#include "analysis/extract/limits.h"
#include "analysis/windows.h"

namespace tbforge::profile {
namespace {

ChosenStep FrameStep(const Steps& steps, int32_t index) {
  const Step& step = steps.steps[index];
  ChosenStep frame = {index, step.turn, step.turn};
  for (const std::vector<Interval>& extents : steps.device_extents)
    frame.window.Cover(extents[index]);
  // A host that runs more than two steps ahead would bring many other steps into the window.
  if (!step.host.empty() && (step.turn.end - step.host.start) / 3 <= step.turn.length())
    frame.window.Cover(step.host);
  return frame;
}

// The steps in which the host compiled or traced a function, the longest wait first.
std::vector<int32_t> StepsThatCompile(const std::vector<Compiling>& compilings) {
  std::vector<std::pair<int64_t, int32_t>> found;
  found.reserve(compilings.size());
  for (const Compiling& one : compilings) found.emplace_back(-one.call.length(), one.step);
  std::ranges::sort(found);
  std::vector<int32_t> steps;
  steps.reserve(found.size());
  for (const auto& [length, step] : found) steps.push_back(step);
  return steps;
}

}  // namespace

std::vector<ChosenStep> ChooseSteps(const HostAnalysis& analysis) {
  const std::vector<Step>& steps = analysis.steps.steps;
  if (steps.empty()) {
    const Interval extent = ExtentOf(analysis.timeline);
    return extent.start < extent.end ? std::vector<ChosenStep>{{kNoStep, extent, extent}}
                                     : std::vector<ChosenStep>();
  }
  std::vector<ChosenStep> chosen;
  const auto choose = [&](absl::Span<const int32_t> wanted, size_t most) {
    const size_t limit = std::min(chosen.size() + most, kMostExcerpts);
    for (const int32_t step : wanted) {
      if (chosen.size() == limit) break;
      if (step == kNoStep || std::ranges::count(chosen, step, &ChosenStep::step) > 0) continue;
      if (const ChosenStep frame = FrameStep(analysis.steps, step);
          frame.window.start < frame.window.end)
        chosen.push_back(frame);
    }
  };
  const auto length = [&](int32_t step) { return steps[step].turn.length(); };
  const auto slowest_first = [&](int32_t step) { return std::pair(-length(step), step); };
  std::vector<int32_t> main;
  main.reserve(steps.size());
  std::vector<int32_t> cut;
  for (int32_t i = 0; i < std::ssize(steps); ++i) {
    if (steps[i].is_main()) main.push_back(i);
    if (!steps[i].is_complete()) cut.push_back(i);
  }
  std::vector<int32_t> slowest;
  if (!main.empty()) {
    // Hosts that do not know of each other have the middle step in common.
    const auto middle = main.begin() + std::ssize(main) / 2;
    const int32_t middle_step = *middle;
    std::ranges::nth_element(main, middle, {}, slowest_first);
    const int32_t median_step = *middle;
    const auto last = main.begin() + std::min<ptrdiff_t>(kMostExcerpts, std::ssize(main));
    std::ranges::partial_sort(main, last, {}, slowest_first);
    choose({median_step, main[0], middle_step}, 3);
    // Steps within a quarter of the median would only take room from it.
    for (auto step = main.begin(); step != last; ++step) {
      if (main.size() <= kMostExcerpts ||
          length(*step) >= length(median_step) + length(median_step) / 4)
        slowest.push_back(*step);
    }
  }
  choose(cut, 1);
  choose(StepsThatCompile(analysis.compilings), 3);
  choose(slowest, kMostExcerpts);
  return chosen;
}

}  // namespace tbforge::profile
