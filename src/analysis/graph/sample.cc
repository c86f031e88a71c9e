#include "analysis/graph/sample.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "analysis/steps.h"
#include "capture/ledger.h"
#include "model/timeline.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {
namespace {

// The replay is to add no more than a tenth to a conversion, so it takes a small part of the spans.
// The lower bound costs a few milliseconds, and the upper one bounds what is stored.
constexpr size_t kSpansForEachSampled = 32;
constexpr size_t kFewestSampledSpans = 16'000;
constexpr size_t kMostSampledSpans = 40'000;
// More steps than this tell no more.
constexpr size_t kMostUsualSteps = 64;
constexpr size_t kMostSlowSteps = 6;

// Evenly spaced in the time that the slow steps took together, so that each stands for as much of
// it.
std::vector<size_t> ChooseSlowSteps(const std::vector<Step>& steps, std::vector<uint32_t> steady) {
  const auto length = [&](uint32_t step) { return steps[step].turn.length(); };
  const auto median = steady.begin() + std::ssize(steady) / 2;
  std::ranges::nth_element(steady, median, {}, length);
  const double slow_ps = kSlowStepFactor * static_cast<double>(length(*median));
  std::vector<std::pair<int64_t, size_t>> slow;
  for (const uint32_t step : steady) {
    if (static_cast<double>(length(step)) > slow_ps) slow.emplace_back(length(step), step);
  }
  std::ranges::sort(slow);
  double all_ps = 0;
  for (const auto& [ps, step] : slow) all_ps += static_cast<double>(ps);
  std::vector<size_t> chosen;
  double due_ps = all_ps / kMostSlowSteps / 2;
  for (const auto& [ps, step] : slow) {
    due_ps -= static_cast<double>(ps);
    if (due_ps <= 0 || slow.size() <= kMostSlowSteps) chosen.push_back(step);
    while (due_ps <= 0) due_ps += all_ps / kMostSlowSteps;
  }
  return chosen;
}

}  // namespace

Sample ChooseSample(const HostAnalysis& analysis) {
  const std::vector<Step>& steps = analysis.steps.steps;
  std::vector<uint32_t> steady;
  steady.reserve(steps.size());
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].role == pb::StepColumns::STEADY && steps[i].turn.start < steps[i].turn.end)
      steady.push_back(i);
  }
  if (steady.empty() || !analysis.KnowsWhenDevicesRest()) return {};
  size_t spans = 1;
  for (const Track& track : analysis.timeline.tracks)
    spans += track.ops.size() + track.launches.size();
  const size_t budget =
      std::clamp(spans / kSpansForEachSampled, kFewestSampledSpans, kMostSampledSpans);
  const size_t spans_in_step = spans / steps.size() + 1;
  const size_t count =
      std::clamp<size_t>(budget / spans_in_step, 1, std::min(kMostUsualSteps, steady.size()));

  // The first step has no step before it, so it is taken last.
  const size_t first = std::min(std::max<size_t>(steady.size() / 4, 1), steady.size() - count);
  std::vector<size_t> chosen = ChooseSlowSteps(steps, steady);
  chosen.insert(chosen.end(), steady.begin() + static_cast<ptrdiff_t>(first),
                steady.begin() + static_cast<ptrdiff_t>(first + count));
  // The usual steps need one of their own, even where the run has hit only slow ones.
  const auto length = [&](size_t step) { return steps[step].turn.length(); };
  const auto median = steady.begin() + (std::ssize(steady) - 1) / 2;
  std::ranges::nth_element(steady, median, {},
                           [&](size_t step) { return std::pair(length(step), step); });
  if (static_cast<double>(length(std::ranges::min(chosen, {}, length))) >
      kSlowStepFactor * static_cast<double>(length(*median)))
    chosen.push_back(*median);
  std::ranges::sort(chosen);

  // A node of several ops has no name, so once ops must be joined, a fine graph gains little.
  const size_t sampled = chosen.size() * spans_in_step;
  Sample sample = {.ops_in_node =
                       sampled < 2 * kMostSampledSpans ? 1 : 2 * sampled / kFewestSampledSpans};
  for (const size_t step : chosen) {
    if (sample.runs.empty() || step > sample.runs.back().end) sample.runs.push_back({step});
    sample.runs.back().end = step + 1;
  }
  return sample;
}

}  // namespace tbforge::profile
