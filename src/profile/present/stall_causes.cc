#include "profile/present/stall_causes.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "profile/code_totals.h"
#include "profile/present/waits.h"

namespace tbforge::profile {

std::vector<StepStall> StallsOf(const HostStep& step) {
  const pb::HostProfile& host = *step.host->profile;
  // A stored file may be damaged, so the lists are not trusted to fit each other.
  const int count =
      std::min({host.stall_steps_size(), host.stall_cause_numbers_size(), host.stall_ps_size()});
  const auto steps = absl::MakeConstSpan(host.stall_steps().data(), count);
  std::vector<StepStall> stalls;
  for (auto i = static_cast<int>(std::ranges::lower_bound(steps, step.index) - steps.begin());
       i < count && steps[i] == step.index; ++i) {
    const int cause = host.stall_cause_numbers(i);
    if (cause >= 0 && cause < host.stall_causes_size())
      stalls.push_back({&host.stall_causes(cause), host.stall_ps(i)});
  }
  return stalls;
}

std::optional<StepStall> LongestCodeStall(const HostStep& step) {
  std::optional<StepStall> longest;
  for (const StepStall& stall : StallsOf(step)) {
    if (stall.cause->kind() == pb::StallCause::CODE && (!longest || stall.ps > longest->ps))
      longest = stall;
  }
  return longest;
}

std::vector<CauseTotal> SumStallCauses(const Capture& capture) {
  struct Tally {
    CauseTotal total;
    std::vector<int64_t> cases_ps;
  };
  std::map<std::tuple<int, absl::string_view, absl::string_view>, Tally> by_cause;
  for (const JointStep& joint : capture.steps) {
    const HostStep& step = LateMember(joint);
    if (!step.host->profile->knows_stall_causes()) continue;
    std::vector<StepStall> stalls = StallsOf(step);
    int64_t unnamed_ps = step.times->stall_ps();
    for (const StepStall& stall : stalls) unnamed_ps -= stall.ps;
    stalls.push_back({&pb::StallCause::default_instance(), unnamed_ps});
    for (const auto& [cause, ps] : stalls) {
      if (ps <= 0) continue;
      auto& [total, cases_ps] = by_cause[{cause->kind(), cause->name(), cause->location()}];
      cases_ps.push_back(ps);
      const double sum_ps = total.ps + static_cast<double>(ps);
      if (ps > total.longest_ps) total = {*cause, 0, ps, step.times->number(), step.host};
      total.ps = sum_ps;
    }
  }
  std::vector<CauseTotal> totals;
  for (auto& [key, tally] : by_cause) {
    tally.total.steps = std::ranges::count_if(
        tally.cases_ps,
        [longest = tally.total.longest_ps](int64_t ps) { return ps >= longest / 10; });
    totals.push_back(std::move(tally.total));
  }
  std::ranges::stable_sort(totals, std::greater(), &CauseTotal::ps);
  return totals;
}

std::string DescribeCode(const pb::StallCause& cause) {
  return absl::StrCat(CodeLabel(cause.name(), cause.location()),
                      cause.caller().empty() ? "" : " in ", cause.caller());
}

}  // namespace tbforge::profile
