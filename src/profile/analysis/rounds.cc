#include "profile/analysis/rounds.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace tbforge::profile {
namespace {

// The top-level calls of one function.
struct Callee {
  std::vector<int32_t> candidates;
  double weight = 0;
  bool trains = false;
};

// A function weighs what its calls keep the devices busy. Without devices it weighs its median call
// times their number, so that one slow call cannot tip the scale.
std::vector<Callee> WeighCallees(const Timeline& timeline, const Attribution& attribution,
                                 const IntervalSet& compiling) {
  const std::vector<StepCandidate>& candidates = attribution.candidates.all;
  std::vector<int64_t> busy_ps(candidates.size());
  std::vector<bool> trains(candidates.size());
  bool reaches_accelerator = false;
  for (const OpSequences& track : attribution.by_track) {
    for (const OpSequence& sequence : track) {
      if (sequence.candidate == kNoCandidate) continue;
      if (sequence.has_backward_op) trains[sequence.candidate] = true;
      if (sequence.device == kHost) continue;
      busy_ps[sequence.candidate] += sequence.busy_ps;
      reaches_accelerator = !timeline.devices.empty();
    }
  }

  std::vector<Interval> calls;
  calls.reserve(candidates.size());
  std::map<std::pair<absl::string_view, int32_t>, Callee> by_function;
  for (const StepCandidate& candidate : candidates) {
    Callee& callee = by_function[{candidate.name, candidate.instance}];
    callee.trains = callee.trains || trains[calls.size()];
    callee.weight += static_cast<double>(busy_ps[calls.size()]);
    callee.candidates.push_back(static_cast<int32_t>(calls.size()));
    calls.push_back(candidate.host);
  }

  const std::vector<int64_t> compile_ps = compiling.LengthsWithin(calls);
  std::vector<Callee> callees;
  for (auto& [function, callee] : by_function) {
    if (!reaches_accelerator) {
      // XLA:CPU works after its calls return, TensorFlow before. Tracing in Python goes with
      // compiling but leaves no event, so the length of such a call says nothing.
      std::vector<int64_t> costs;
      costs.reserve(callee.candidates.size());
      for (const int32_t call : callee.candidates)
        costs.push_back(std::max(compile_ps[call] > 0 ? 0 : calls[call].length(), busy_ps[call]));
      const auto median = costs.begin() + (std::ssize(costs) - 1) / 2;
      std::ranges::nth_element(costs, median);
      callee.weight = static_cast<double>(*median) * static_cast<double>(costs.size());
    }
    callees.push_back(std::move(callee));
  }
  return callees;
}

// The heaviest function, but one that repeats is preferred to one called once.
const Callee& MainCallee(const std::vector<Callee>& callees) {
  constexpr double kRepeatBonus = 10;
  return *std::ranges::max_element(callees, {}, [](const Callee& callee) {
    return callee.weight * (callee.candidates.size() > 1 ? kRepeatBonus : 1) *
           (callee.trains ? kTrainingBonus : 1);
  });
}

// How often `other` is called for each call of `anchor`, or 0 if that varies.
size_t CallsPerRound(const Callee& other, const Callee& anchor) {
  if (&other == &anchor) return 1;
  const size_t rounds = anchor.candidates.size();
  if (rounds < 3 || other.candidates.size() + 1 < rounds) return 0;
  std::vector<size_t> by_gap(rounds + 1);
  for (const int32_t call : other.candidates)
    ++by_gap[std::ranges::upper_bound(anchor.candidates, call) - anchor.candidates.begin()];
  const size_t most = std::ranges::max(by_gap);
  // The profile may begin and end within a round.
  const bool is_steady = std::all_of(by_gap.begin() + 1, by_gap.end() - 1,
                                     [&](size_t calls) { return calls == most; });
  return most == 1 || is_steady ? most : 0;
}

double WeightOfRound(const std::vector<Callee>& callees, const Callee& anchor) {
  double weight = 0;
  for (const Callee& other : callees) weight += CallsPerRound(other, anchor) > 0 ? other.weight : 0;
  return weight;
}

// A round has one call of this function. That is the main one, unless the job runs op by op, so
// that the main function is but a small part and may be called several times a round.
const Callee& AnchorOf(const std::vector<Callee>& callees, const Callee& main) {
  constexpr size_t kMaxTried = 64;
  constexpr double kClearlyMore = 1.5;
  const Callee* anchor = &main;
  double best = kClearlyMore * WeightOfRound(callees, main);
  for (const Callee& other : absl::MakeConstSpan(callees).subspan(0, kMaxTried)) {
    if (CallsPerRound(main, other) < 2) continue;
    if (const double weight = WeightOfRound(callees, other);
        weight > std::max(best, 2 * main.weight)) {
      best = weight;
      anchor = &other;
    }
  }
  return *anchor;
}

}  // namespace

void InferRounds(const Timeline& timeline, const Attribution& attribution,
                 const IntervalSet& compiling, Steps& steps) {
  const std::vector<StepCandidate>& candidates = attribution.candidates.all;
  const std::vector<Callee> callees = WeighCallees(timeline, attribution, compiling);
  const Callee& main = MainCallee(callees);
  const Callee& anchor = AnchorOf(callees, main);

  // A round opens with the earliest function that has all its calls in the profile.
  const Callee* leader = &anchor;
  std::vector<int32_t> members;
  for (const Callee& callee : callees) {
    const size_t calls = CallsPerRound(callee, anchor);
    if (calls == 0) continue;
    members.insert(members.end(), callee.candidates.begin(), callee.candidates.end());
    if (callee.candidates.size() == calls * anchor.candidates.size() &&
        callee.candidates[0] < leader->candidates[0])
      leader = &callee;
  }
  std::ranges::sort(members);

  const size_t stride = leader->candidates.size() / anchor.candidates.size();
  size_t next_opening = 0;
  for (const int32_t call : members) {
    if (next_opening < leader->candidates.size() && call == leader->candidates[next_opening]) {
      steps.steps.push_back({std::ssize(steps.steps), candidates[main.candidates[0]].name});
      next_opening += stride;
    }
    if (steps.steps.empty()) continue;
    steps.steps.back().host.Cover(candidates[call].host);
    steps.step_of_candidate[call] = static_cast<int32_t>(steps.steps.size() - 1);
  }
}

}  // namespace tbforge::profile
