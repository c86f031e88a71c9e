#include "xplane/analysis/steps.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>

namespace tbforge::xplane {
namespace {

// The top-level calls of one function.
struct Callee {
  std::vector<int32_t> roots;
  double weight = 0;
};

bool IsDeviceWork(const Track& track, const Stretch& stretch) {
  return track.role == LineRole::kGpuStream || track.role == LineRole::kTpuOps ||
         stretch.xla_run != 0;
}

// A function weighs what its calls keep the devices busy. Without devices it weighs its median call
// times their number, so that one slow call cannot tip the scale.
std::map<absl::string_view, Callee> WeighCallees(const Timeline& timeline,
                                                 const Attribution& attribution,
                                                 const IntervalSet& compiling) {
  const std::vector<Root>& roots = attribution.roots.roots;
  std::vector<int64_t> busy_ps(roots.size());
  bool reaches_device = false;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    for (const Stretch& stretch : attribution.by_track[i]) {
      if (stretch.root == kNoRoot || timeline.tracks[i].device == kHost) continue;
      busy_ps[stretch.root] += stretch.busy_ps;
      reaches_device = true;
    }
  }
  std::map<absl::string_view, Callee> callees;
  for (size_t i = 0; i < roots.size(); ++i) {
    Callee& callee = callees[roots[i].name];
    callee.roots.push_back(static_cast<int32_t>(i));
    callee.weight += static_cast<double>(busy_ps[i]);
  }
  if (reaches_device) return callees;

  // XLA:CPU works after its calls return, TensorFlow before.
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    for (const Stretch& stretch : attribution.by_track[i]) {
      if (stretch.root != kNoRoot && stretch.xla_run != 0) busy_ps[stretch.root] += stretch.busy_ps;
    }
  }
  std::vector<Interval> calls;
  calls.reserve(roots.size());
  for (const Root& root : roots) calls.push_back(root.host);
  const std::vector<int64_t> compile_ps = compiling.LengthsWithin(calls);
  for (auto& [name, callee] : callees) {
    std::vector<int64_t> costs;
    costs.reserve(callee.roots.size());
    for (const int32_t root : callee.roots) {
      // Tracing in Python goes with compiling but leaves no event, so such a call's length says
      // nothing.
      costs.push_back(std::max(compile_ps[root] > 0 ? 0 : calls[root].length(), busy_ps[root]));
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
                                           (entry.second.roots.size() > 1 ? kRepeatBonus : 1);
                                  })
      ->second;
}

// Whether `other` is called once for each call of `main`, as an update is after a gradient.
bool Alternates(const Callee& other, const Callee& main) {
  const auto count = std::ssize(main.roots);
  if (count < 3 || std::abs(std::ssize(other.roots) - count) > 1) return false;
  ptrdiff_t last_gap = -1;
  for (const int32_t root : other.roots) {
    const ptrdiff_t gap = std::ranges::upper_bound(main.roots, root) - main.roots.begin();
    if (gap == last_gap) return false;
    last_gap = gap;
  }
  return true;
}

// A step is a call of the main function, with the calls that alternate with it.
void InferFromCalls(const Timeline& timeline, const Attribution& attribution,
                    const IntervalSet& compiling, Steps& result) {
  const std::vector<Root>& roots = attribution.roots.roots;
  const auto callees = WeighCallees(timeline, attribution, compiling);
  const Callee& main = MainCallee(callees);
  const Callee* leader = &main;
  std::vector<int32_t> members;
  for (const auto& [name, callee] : callees) {
    if (&callee != &main && !Alternates(callee, main)) continue;
    members.insert(members.end(), callee.roots.begin(), callee.roots.end());
    if (callee.roots.size() == main.roots.size() && callee.roots[0] < leader->roots[0]) {
      leader = &callee;
    }
  }
  std::ranges::sort(members);
  for (const int32_t root : members) {
    if (roots[root].name == roots[leader->roots[0]].name) {
      result.steps.push_back({std::ssize(result.steps), roots[main.roots[0]].name});
    }
    if (result.steps.empty()) continue;
    result.steps.back().host.Cover(roots[root].host);
    result.step_of_root[root] = static_cast<int32_t>(result.steps.size() - 1);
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
  const std::vector<Root>& roots = attribution.roots.roots;
  Steps result = {.origin = attribution.roots.kind,
                  .step_of_root = std::vector<int32_t>(roots.size(), kNoStep)};
  if (result.origin == Roots::kCalls) {
    InferFromCalls(timeline, attribution, compiling, result);
  } else {
    std::iota(result.step_of_root.begin(), result.step_of_root.end(), 0);
    for (const Root& root : roots) {
      result.steps.push_back({root.number.value_or(result.steps.size()), root.name, root.host});
    }
  }

  result.work.assign(std::max<size_t>(timeline.devices.size(), 1),
                     std::vector<DeviceWork>(result.steps.size()));
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    const Track& track = timeline.tracks[i];
    for (const Stretch& stretch : attribution.by_track[i]) {
      const int32_t step = result.OfRoot(stretch.root);
      if (step == kNoStep || !IsDeviceWork(track, stretch)) continue;
      DeviceWork& work = result.work[std::max(track.device, 0)][step];
      if (stretch.extent.start < work.extent.start) work.skew_ps = stretch.skew_ps;
      work.extent.Cover(stretch.extent);
    }
  }
  return result;
}

}  // namespace tbforge::xplane
