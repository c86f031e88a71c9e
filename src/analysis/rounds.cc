#include "analysis/rounds.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "model/label.h"

namespace tbforge::profile {
namespace {

// The top-level calls of one function.
struct Callee : KindOfWork {
  std::vector<int32_t> candidates;
};

// A function weighs what its calls keep the accelerators busy. Without any it weighs its median
// call times their number, so that one slow call cannot tip the scale.
std::vector<Callee> WeighCallees(const Timeline& timeline, const Attribution& attribution,
                                 const IntervalSet& compiling) {
  const Candidates& calls = attribution.candidates;
  std::map<std::pair<absl::string_view, int32_t>, Callee> by_function;
  bool reaches_accelerator = false;
  for (size_t call = 0; call < calls.size(); ++call) {
    const Label& label = timeline.labels[calls.marks[call].label];
    const WorkDone& work = attribution.work[call];
    Callee& callee = by_function[{label.name, label.level}];
    callee.trains |= work.has_backward_op;
    callee.repeats = !callee.candidates.empty();
    callee.weight += static_cast<double>(work.busy_ps);
    callee.candidates.push_back(static_cast<int32_t>(call));
    reaches_accelerator |= work.op_count > 0 && timeline.has_accelerator();
  }
  std::vector<Callee> callees;
  for (auto& [function, callee] : by_function) {
    if (!reaches_accelerator) {
      // XLA:CPU works after its calls return, TensorFlow before. Tracing in Python goes with
      // compiling but leaves no event, so the length of such a call says nothing.
      std::vector<int64_t> costs;
      costs.reserve(callee.candidates.size());
      for (const int32_t call : callee.candidates)
        costs.push_back(
            std::max(compiling.LengthWithin(calls.times[call]) > 0 ? 0 : calls.times[call].length(),
                     attribution.work[call].busy_ps));
      callee.weight = static_cast<double>(LowMedian(costs)) * static_cast<double>(costs.size());
    }
    callees.push_back(std::move(callee));
  }
  return callees;
}

// How often `other` is called for each call of `anchor`, or 0 if that varies.
size_t CallsPerRound(const Callee& other, const Callee& anchor) {
  constexpr size_t kFewestRounds = 3;  // With fewer, no round is known to be whole.
  if (&other == &anchor) return 1;
  const size_t rounds = anchor.candidates.size();
  if (rounds < kFewestRounds || other.candidates.size() + 1 < rounds) return 0;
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

// A round has one call of this function. That is the main one, unless its rounds hold the lesser
// part of the work of some longer round. So it is in a job that runs op by op.
const Callee& AnchorOf(const std::vector<Callee>& callees, const Callee& main) {
  constexpr size_t kMostTried = 64;  // Each try looks at every function.
  const Callee* anchor = &main;
  double best = 2 * WeightOfRound(callees, main);
  for (const Callee& other : absl::MakeConstSpan(callees).subspan(0, kMostTried)) {
    if (CallsPerRound(main, other) < 2) continue;
    if (const double weight = WeightOfRound(callees, other); weight > best) {
      best = weight;
      anchor = &other;
    }
  }
  return *anchor;
}

}  // namespace

void InferRounds(const Timeline& timeline, const Attribution& attribution,
                 const IntervalSet& compiling, Steps& steps) {
  const Candidates& calls = attribution.candidates;
  const std::vector<Callee> callees = WeighCallees(timeline, attribution, compiling);
  const Callee& main = callees[MainOf(std::vector<KindOfWork>(callees.begin(), callees.end()))];
  const Callee& anchor = AnchorOf(callees, main);

  // A round opens with the earliest function that has all its calls in the profile.
  const Callee* leader = &anchor;
  std::vector<int32_t> members;
  for (const Callee& callee : callees) {
    const size_t count = CallsPerRound(callee, anchor);
    if (count == 0) continue;
    members.insert(members.end(), callee.candidates.begin(), callee.candidates.end());
    if (callee.candidates.size() == count * anchor.candidates.size() &&
        callee.candidates[0] < leader->candidates[0])
      leader = &callee;
  }
  std::ranges::sort(members);

  const size_t stride = leader->candidates.size() / anchor.candidates.size();
  size_t next_opening = 0;
  for (const int32_t call : members) {
    if (next_opening < leader->candidates.size() && call == leader->candidates[next_opening]) {
      steps.steps.push_back({std::ssize(steps.steps), calls.marks[main.candidates[0]].label});
      next_opening += stride;
    }
    if (steps.steps.empty()) continue;
    steps.steps.back().host.Cover(calls.times[call]);
    steps.step_of_candidate[call] = static_cast<int32_t>(steps.steps.size() - 1);
  }
}

}  // namespace tbforge::profile
