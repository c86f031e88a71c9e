#include "profile/present/waits.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "profile/thresholds.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

// Whether `host` did no more in a step than `other`. It is false if that is unknown.
bool DoesNoMoreWork(const Host& host, const Host& other) {
  const auto per_step = [](const Host& one, double amount) {
    return amount /
           static_cast<double>(std::ranges::count_if(
               one.profile->steps(), [&](const pb::StepTimes& step) { return one.Counts(step); }));
  };
  const auto flops = [&](const Host& one) {
    return per_step(one, static_cast<double>(ValueOf(one.profile->step_flops())));
  };
  const auto calls = [&](const Host& one) {
    return per_step(one, static_cast<double>(one.profile->step_op_calls()));
  };
  return flops(host) > 0 && flops(host) <= flops(other) * kSameWorkFactor &&
         calls(host) <= calls(other) * kSameWorkFactor;
}

}  // namespace

const HostStep& LateMember(const JointStep& step) {
  return *std::ranges::min_element(step.members, {}, [](const HostStep& member) {
    return std::pair(member.times->collective_ps() + member.times->barrier_ps(),
                     -CostPs(*member.times));
  });
}

int64_t LeastCollectivePs(const JointStep& step) {
  int64_t least = INT64_MAX;
  for (const HostStep& member : step.members)
    least = std::min(least, member.times->collective_ps());
  return least;
}

Lateness& Lateness::operator+=(const Lateness& other) {
  waited_ps += other.waited_ps;
  input_ps += other.input_ps;
  python_ps += other.python_ps;
  compute_ps += other.compute_ps;
  return *this;
}

Lateness LatenessOf(const JointStep& step) {
  if (step.members.size() < 2) return {};
  using Times = const pb::StepTimes&;
  const HostStep& late = LateMember(step);
  std::vector<double> others;
  const auto excess = [&](int64_t (*ps)(Times)) {
    others.clear();
    for (const HostStep& member : step.members) {
      if (&member != &late) others.push_back(static_cast<double>(ps(*member.times)));
    }
    return static_cast<double>(ps(*late.times)) - *Median(others);
  };
  return {.waited_ps = -excess([](Times t) { return t.collective_ps() + t.barrier_ps(); }),
          .input_ps = excess([](Times t) { return t.input_stall_ps(); }),
          .python_ps =
              excess([](Times t) { return t.stall_ps() - t.input_stall_ps() - t.barrier_ps(); }),
          .compute_ps = excess([](Times t) { return t.compute_ps() + t.copy_ps(); })};
}

absl::string_view ReasonOf(const Lateness& lateness, const Host& host, const Capture& capture) {
  if (lateness.compute_ps < std::max(lateness.input_ps, lateness.python_ps))
    return lateness.input_ps > lateness.python_ps ? "input" : "python";
  const auto as_busy = std::ranges::count_if(capture.hosts, [&](const Host& other) {
    return &other != &host && DoesNoMoreWork(host, other);
  });
  return 2 * as_busy >= std::ssize(capture.hosts) ? "device" : "compute";
}

}  // namespace tbforge::profile
