#include "rules/facts.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "capture/ledger.h"

namespace tbforge::profile {
namespace {

class StallTally {
 public:
  explicit StallTally(const Capture& capture) : capture_(capture) {
    absl::flat_hash_map<std::tuple<Cause, absl::string_view, absl::string_view>, uint32_t> known;
    for (const Host& host : capture.hosts) {
      for (const pb::LedgerCause& cause : host.profile->causes()) {
        const auto [entry, is_new] =
            known.try_emplace({KindOf(cause), cause.subject(), cause.location()}, stalls_.size());
        if (is_new) stalls_.push_back({&cause, KindOf(cause)});
        stall_of_cause_[&cause] = entry->second;
      }
    }
  }

  void AddLedger() {
    ForEachCase([this](Stall& stall, HostStep step, int64_t ps) {
      stall.idle_ps += static_cast<double>(ps) / static_cast<double>(capture_.steady_count);
      if (ps > stall.longest_ps) std::tie(stall.longest_ps, stall.longest) = std::pair(ps, step);
    });
    ForEachCase([](Stall& stall, HostStep /*step*/, int64_t ps) {
      stall.steps += ps >= stall.longest_ps / 10 ? 1 : 0;
    });
  }

  void AddHiddenWork(const Replay& replay) {
    absl::flat_hash_map<const pb::LedgerCause*, double> ps_by_cause;
    replay.ForEachWork([&](const Work& work, double step_ps) {
      if (kStalling.Has(work.kind)) ps_by_cause[work.cause] += step_ps;
    });
    for (const auto& [cause, ps] : ps_by_cause) {
      Stall& stall = stalls_[stall_of_cause_.at(cause)];
      stall.work_ps = std::max(stall.work_ps, ps);
    }
  }

  std::vector<Stall> Finish() && {
    for (Stall& stall : stalls_) stall.work_ps = std::max(stall.work_ps, stall.idle_ps);
    std::ranges::stable_sort(stalls_, std::greater(),
                             [](const Stall& one) { return std::pair(one.idle_ps, one.work_ps); });
    return std::move(stalls_);
  }

 private:
  // A cause's time within a step and in the pause before it is one case.
  void ForEachCase(auto visit) {
    std::vector<std::vector<uint32_t>> by_host(capture_.hosts.size());
    for (const JointStep& step : capture_.steps) {
      const pb::HostProfile& host = *capture_.HostOf(step.late).profile;
      if (!step.is_steady || !host.knows_stall_causes()) continue;
      std::vector<uint32_t>& stall_of = by_host[step.late.host];
      while (std::ssize(stall_of) < host.causes_size())
        stall_of.push_back(stall_of_cause_[&host.causes(static_cast<int>(stall_of.size()))]);
      uint32_t last = 0;
      int64_t sum_ps = 0;
      capture_[step.late].ForEachRow([&](uint32_t cause, bool /*is_pause*/, int64_t ps) {
        if (stall_of[cause] != last && sum_ps > 0)
          visit(stalls_[last], step.late, std::exchange(sum_ps, 0));
        last = stall_of[cause];
        sum_ps += ps;
      });
      if (sum_ps > 0) visit(stalls_[last], step.late, sum_ps);
    }
  }

  const Capture& capture_;
  std::vector<Stall> stalls_;
  absl::flat_hash_map<const pb::LedgerCause*, uint32_t> stall_of_cause_;
};

// `record` timed steps without a profiler. What the traced steps still take beyond those is spread
// over the work that tracing slows: dispatching, and the ops of a job without accelerators.
void FitToClock(Facts& facts) {
  // Light tracing was seen to take up to a quarter of that work, by upsetting caches and the heap.
  // Where events are dense it takes some microseconds for each, but never most of the work.
  constexpr double kLeastFactorOfFewEvents = 0.75;
  constexpr double kMostPsForEvent = 5e6;
  constexpr double kLeastFactor = 0.5;
  constexpr double kJitterOfStep = 0.1;
  // Where stalls hide most of that work, a slight jitter of theirs must not pass for its cost.
  constexpr double kLeastShareOfStep = 0.25;
  const Capture& capture = facts.capture;
  if (!capture.unprofiled_step_ps) return;
  // The timed steps may have had one rare stall fewer.
  const double usual_ps = capture.MedianPs(kAllCauses);
  double rare_ps = 0;
  for (const JointStep& step : capture.steps) {
    const auto wall_ps = static_cast<double>(capture[step.lead].wall_ps());
    if (step.is_steady && wall_ps > kSlowStepFactor * usual_ps)
      rare_ps = std::max(rare_ps, (wall_ps - usual_ps) / static_cast<double>(capture.steady_count));
  }
  const double added_ps = facts.step_ps - rare_ps - *capture.unprofiled_step_ps;
  if (added_ps <= 0) return;

  constexpr CauseSet kDispatching = {Cause::kUnknown, Cause::kLaunch,   Cause::kCall,
                                     Cause::kHostOps, Cause::kEagerOps, Cause::kModelWalk};
  const CauseSet slowed = capture.has_accelerators ? kDispatching : kDispatching | kComputing;
  const auto with_factor = [&](double factor) {
    Replay::Scenario scenario = facts.unprofiled;
    facts.replay.Apply(
        [&](const Work& work) {
          const bool is_python = work.op < Work::kMixedOps && capture.ops.CallsPython(work.op);
          return Effect{slowed.Has(work.kind) && !is_python ? factor : 1};
        },
        scenario);
    return scenario;
  };
  const double exposed_ps =
      (facts.step_ps - facts.replay.StepPs(with_factor(kLeastFactor))) / (1 - kLeastFactor);
  const double events = static_cast<double>(capture.hosts[0].profile->event_count()) /
                        static_cast<double>(capture.steps.size());
  const double most_ps =
      std::clamp(events * kMostPsForEvent, (1 - kLeastFactorOfFewEvents) * std::abs(exposed_ps),
                 (1 - kLeastFactor) * std::abs(exposed_ps));
  facts.has_pace_changed = added_ps > most_ps + kJitterOfStep * facts.step_ps;
  if (facts.has_pace_changed) return;
  facts.unprofiled = with_factor(1 - std::min(added_ps, most_ps) /
                                         std::max(exposed_ps, kLeastShareOfStep * facts.step_ps));
  facts.step_ps = facts.replay.StepPs(facts.unprofiled);
}

}  // namespace

Facts::Facts(const Capture& capture)
    : capture(capture),
      replay(capture),
      paces(MeasurePaces(capture)),
      functions(SumFunctions(capture.measured)),
      input_stages(SumInputStages(capture)),
      input_wait(WorstInputWait(capture)),
      collectives(RankCollectives(capture.ops)) {
  StallTally tally(capture);
  tally.AddLedger();
  tally.AddHiddenWork(replay);
  stalls = std::move(tally).Finish();

  const Stall profiling = Sum({Cause::kProfiler});
  step_ps = capture.steady_step_ps - profiling.idle_ps;
  if (replay.holds()) {
    unprofiled = replay.Unchanged();
    if (profiling.work_ps > 0) {
      replay.Apply(Without({Cause::kProfiler}), unprofiled);
      step_ps = replay.StepPs(unprofiled);
    }
    FitToClock(*this);
  }

  for (const Host& host : capture.hosts) {
    job_ranks = std::max(job_ranks, host.profile->job_process_count());
    job_devices = std::max(job_devices, host.profile->job_device_count());
    devices += std::max<int64_t>(
        std::ranges::count(host.profile->devices(), false, &pb::DeviceTimes::is_helper_core),
        host.is_controller ? 0 : 1);
  }
  lacks_hosts = job_ranks > std::ssize(capture.hosts) ||
                (job_devices > devices && capture.MeanPs(kExchanging) > 0);
}

Stall Facts::Sum(CauseSet kinds) const {
  Stall sum;
  for (const Stall& stall : stalls) {
    if (!kinds.Has(stall.kind)) continue;
    if (sum.cause == nullptr) {
      sum = stall;
    } else {
      sum.idle_ps += stall.idle_ps;
      sum.work_ps += stall.work_ps;
    }
  }
  return sum;
}

bool Facts::AreStepsUntypical() const {
  if (!capture.unprofiled_step_ps) return false;
  const double timed_ps = *capture.unprofiled_step_ps;
  return has_pace_changed || timed_ps > kUntypicalFactor * capture.steady_step_ps ||
         (replay.holds() && step_ps > kUntypicalFactor * timed_ps) ||
         (capture.steady_step_ps > kUntypicalFactor * timed_ps &&
          capture.MedianPs(kAllCauses) <= kUntypicalFactor * timed_ps);
}

std::string Facts::OnLateHost(const Stall& stall) const {
  if (capture.hosts.size() == 1 || stall.longest_ps == 0) return "";
  const auto late = std::ranges::count(capture.steps, stall.longest.host,
                                       [](const JointStep& step) { return step.late.host; });
  return 2 * late > std::ssize(capture.steps) ? capture.OnHost(capture.HostOf(stall.longest)) : "";
}

Change Without(CauseSet kinds) {
  return [kinds](const Work& work) { return Effect{kinds.Has(work.kind) ? 0.0 : 1.0}; };
}

}  // namespace tbforge::profile
