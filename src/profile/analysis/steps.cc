#include "profile/analysis/steps.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>

namespace tbforge::profile {
namespace {

// The top-level calls of one function.
struct Callee {
  std::vector<int32_t> candidates;
  double weight = 0;
};

bool IsDeviceWork(const Track& track, const OpSequence& sequence) {
  return track.role == TrackRole::kGpuStream || track.role == TrackRole::kTpuOps ||
         sequence.program_run_id != 0;
}

// A function weighs what its calls keep the devices busy. Without devices it weighs its median call
// times their number, so that one slow call cannot tip the scale.
std::map<absl::string_view, Callee> WeighCallees(const Timeline& timeline,
                                                 const Attribution& attribution,
                                                 const IntervalSet& compiling) {
  const std::vector<StepCandidate>& candidates = attribution.candidates.all;
  std::vector<int64_t> busy_ps(candidates.size());
  bool reaches_device = false;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    for (const OpSequence& sequence : attribution.by_track[i]) {
      if (sequence.candidate == kNoCandidate || timeline.tracks[i].device == kHost) continue;
      busy_ps[sequence.candidate] += sequence.busy_ps;
      reaches_device = true;
    }
  }
  std::map<absl::string_view, Callee> callees;
  for (size_t i = 0; i < candidates.size(); ++i) {
    Callee& callee = callees[candidates[i].name];
    callee.candidates.push_back(static_cast<int32_t>(i));
    callee.weight += static_cast<double>(busy_ps[i]);
  }
  if (reaches_device) return callees;

  // XLA:CPU works after its calls return, TensorFlow before.
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    for (const OpSequence& sequence : attribution.by_track[i]) {
      if (sequence.candidate != kNoCandidate && sequence.program_run_id != 0)
        busy_ps[sequence.candidate] += sequence.busy_ps;
    }
  }
  std::vector<Interval> calls;
  calls.reserve(candidates.size());
  for (const StepCandidate& candidate : candidates) calls.push_back(candidate.host);
  const std::vector<int64_t> compile_ps = compiling.LengthsWithin(calls);
  for (auto& [name, callee] : callees) {
    std::vector<int64_t> costs;
    costs.reserve(callee.candidates.size());
    for (const int32_t candidate : callee.candidates) {
      // Tracing in Python goes with compiling but leaves no event, so such a call's length says
      // nothing.
      costs.push_back(
          std::max(compile_ps[candidate] > 0 ? 0 : calls[candidate].length(), busy_ps[candidate]));
    }
    const auto median = costs.begin() + std::ssize(costs) / 2 - (costs.size() % 2 == 0 ? 1 : 0);
    std::ranges::nth_element(costs, median);
    callee.weight = static_cast<double>(*median) * static_cast<double>(costs.size());
  }
  return callees;
}

// The heaviest function, but one that repeats is preferred to one called once.
const Callee& MainCallee(const std::map<absl::string_view, Callee>& callees) {
  constexpr double kRepeatBonus = 10;
  return std::ranges::max_element(callees, {},
                                  [](const auto& entry) {
                                    return entry.second.weight *
                                           (entry.second.candidates.size() > 1 ? kRepeatBonus : 1);
                                  })
      ->second;
}

// Whether `other` is called once for each call of `main`, as an update is after a gradient.
bool Alternates(const Callee& other, const Callee& main) {
  const auto count = std::ssize(main.candidates);
  if (count < 3 || std::abs(std::ssize(other.candidates) - count) > 1) return false;
  ptrdiff_t last_gap = -1;
  for (const int32_t candidate : other.candidates) {
    const ptrdiff_t gap =
        std::ranges::upper_bound(main.candidates, candidate) - main.candidates.begin();
    if (gap == last_gap) return false;
    last_gap = gap;
  }
  return true;
}

// A step is a call of the main function, with the calls that alternate with it.
void InferFromCalls(const Timeline& timeline, const Attribution& attribution,
                    const IntervalSet& compiling, Steps& result) {
  const std::vector<StepCandidate>& candidates = attribution.candidates.all;
  const auto callees = WeighCallees(timeline, attribution, compiling);
  const Callee& main = MainCallee(callees);
  const Callee* leader = &main;
  std::vector<int32_t> members;
  for (const auto& [name, callee] : callees) {
    if (&callee != &main && !Alternates(callee, main)) continue;
    members.insert(members.end(), callee.candidates.begin(), callee.candidates.end());
    if (callee.candidates.size() == main.candidates.size() &&
        callee.candidates[0] < leader->candidates[0]) {
      leader = &callee;
    }
  }
  std::ranges::sort(members);
  for (const int32_t candidate : members) {
    if (candidates[candidate].name == candidates[leader->candidates[0]].name) {
      result.steps.push_back({std::ssize(result.steps), candidates[main.candidates[0]].name});
    }
    if (result.steps.empty()) continue;
    result.steps.back().host.Cover(candidates[candidate].host);
    result.step_of_candidate[candidate] = static_cast<int32_t>(result.steps.size() - 1);
  }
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
    InferFromCalls(timeline, attribution, compiling, result);
  } else {
    std::iota(result.step_of_candidate.begin(), result.step_of_candidate.end(), 0);
    for (const StepCandidate& candidate : candidates) {
      result.steps.push_back(
          {candidate.number.value_or(result.steps.size()), candidate.name, candidate.host});
    }
  }

  result.work.assign(std::max<size_t>(timeline.devices.size(), 1),
                     std::vector<DeviceWork>(result.steps.size()));
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    const Track& track = timeline.tracks[i];
    for (const OpSequence& sequence : attribution.by_track[i]) {
      const int32_t step = result.OfCandidate(sequence.candidate);
      if (step == kNoStep || !IsDeviceWork(track, sequence)) continue;
      DeviceWork& work = result.work[std::max(track.device, 0)][step];
      if (sequence.extent.start < work.extent.start)
        work.clock_offset_ps = sequence.clock_offset_ps;
      work.extent.Cover(sequence.extent);
    }
  }
  return result;
}

}  // namespace tbforge::profile
