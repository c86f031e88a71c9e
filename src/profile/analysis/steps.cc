#include "profile/analysis/steps.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "absl/container/flat_hash_set.h"
#include "profile/analysis/completeness.h"
#include "profile/analysis/rounds.h"

namespace tbforge::profile {
namespace {

absl::string_view MainName(const Steps& steps,
                           const absl::flat_hash_set<absl::string_view>& training) {
  std::map<absl::string_view, double> weights;
  for (size_t i = 0; i < steps.steps.size(); ++i) {
    const Step& step = steps.steps[i];
    int64_t longest = step.host.length();
    for (const std::vector<DeviceWork>& device : steps.work)
      longest = std::max(longest, device[i].extent.length());
    weights[step.name] +=
        static_cast<double>(longest) * (training.contains(step.name) ? kTrainingBonus : 1);
  }
  const auto main =
      std::ranges::max_element(weights, {}, [](const auto& sum) { return sum.second; });
  return main == weights.end() ? "" : main->first;
}

}  // namespace

int32_t Steps::OpenAt(int64_t time) const {
  const auto after =
      std::ranges::upper_bound(steps, time, {}, [](const Step& step) { return step.host.start; });
  const bool is_open = after != steps.begin() && std::prev(after)->host.Contains(time);
  return is_open ? static_cast<int32_t>(after - steps.begin() - 1) : kNoStep;
}

Steps MakeSteps(const Timeline& timeline, const Attribution& attribution,
                const IntervalSet& compiling) {
  const std::vector<StepCandidate>& candidates = attribution.candidates.all;
  Steps result = {.origin = attribution.candidates.kind,
                  .step_of_candidate = std::vector<int32_t>(candidates.size(), kNoStep)};
  if (result.origin == StepCandidates::kCalls) {
    InferRounds(timeline, attribution, compiling, result);
  } else {
    std::iota(result.step_of_candidate.begin(), result.step_of_candidate.end(), 0);
    for (const StepCandidate& candidate : candidates) {
      result.steps.push_back(
          {candidate.number.value_or(result.steps.size()), candidate.name, candidate.host});
    }
  }

  result.work.assign(timeline.devices.empty() ? timeline.cpu_count : timeline.devices.size(),
                     std::vector<DeviceWork>(result.steps.size()));
  absl::flat_hash_set<absl::string_view> training;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    for (const OpSequence& sequence : attribution.by_track[i]) {
      const int32_t step = result.OfCandidate(sequence.candidate);
      if (step == kNoStep) continue;
      if (sequence.has_backward_op) training.insert(result.steps[step].name);
      if (sequence.device == kHost) continue;
      DeviceWork& work = result.work[sequence.device][step];
      if (sequence.extent.start < work.extent.start)
        work.clock_offset_ps = sequence.clock_offset_ps;
      work.extent.Cover(sequence.extent);
      if (timeline.tracks[i].role != TrackRole::kOpTails)
        result.steps[step].device_op_count += sequence.op_count;
    }
  }
  result.main_name = MainName(result, training);
  MarkIncompleteSteps(timeline, result);
  return result;
}

}  // namespace tbforge::profile
