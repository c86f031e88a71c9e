#include "profile/analysis/stalls.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace tbforge::profile {
namespace {

IntervalSet WaitsForInput(const HostAnalysis& analysis) {
  IntervalSet waits = analysis.times.host[Activity::kInputWait];
  for (size_t i = 0; i < analysis.times.devices.size(); ++i)
    waits.Unite(analysis.OnHostClock(i, analysis.times.devices[i][Activity::kInputWait]));
  return waits;
}

// Tracing in Python leaves no event, so a call that compiles counts whole.
IntervalSet CompilingCalls(const HostAnalysis& analysis, const IntervalSet& calling) {
  IntervalSet compiling = analysis.times.host[Activity::kCompile];
  const std::vector<int64_t> within = compiling.LengthsWithin(calling.parts());
  IntervalSet calls;
  for (size_t i = 0; i < within.size(); ++i) {
    if (within[i] > 0) calls.Add(calling.parts()[i]);
  }
  compiling.Unite(std::move(calls));
  return compiling;
}

IntervalSet Barriers(const Timeline& timeline) {
  std::vector<Interval> barriers;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& event : track.annotations) {
      if (event.kind == Annotation::kBarrier) barriers.push_back(event);
    }
  }
  return UnionOf(std::move(barriers));
}

// The gaps between the kernels of work that is already queued are none of the host's doing.
IntervalSet QueuedWork(const HostAnalysis& analysis) {
  constexpr int64_t kLongestGapInQueuePs = 10'000'000;
  IntervalSet queued;
  for (const Interval& part : analysis.busy.parts()) {
    const bool is_near =
        !queued.empty() && part.start - queued.parts().back().end <= kLongestGapInQueuePs;
    queued.Add({is_near ? queued.parts().back().end : part.start, part.end});
  }
  return queued;
}

}  // namespace

Stalls FindStalls(const HostAnalysis& analysis) {
  Stalls stalls = {FindUserCode(analysis.timeline, analysis.steps)};
  if (!analysis.KnowsWhenDevicesRest()) return stalls;
  const UserCode& code = stalls.code;
  const IntervalSet barriers = Barriers(analysis.timeline);
  IntervalSet queued = QueuedWork(analysis);
  if (!code.pieces.empty()) {
    stalls.resting.Add({code.pieces.front().start, code.pieces.back().end});
    for (const IntervalSet* other :
         {&std::as_const(queued), &code.waiting, &code.profiling, &barriers})
      stalls.resting = stalls.resting.Without(*other);
  }

  stalls.in_python =
      UniteAll({UnionOf(analysis.step_times.periods), UnionOf(analysis.step_times.earlier_pauses)})
          .Without(analysis.busy);
  const auto take = [&stalls](pb::StallCause::Kind kind, const IntervalSet& when) {
    if (when.empty()) return;
    stalls.by_cause.emplace_back(kind, stalls.in_python.Intersection(when));
    if (!stalls.by_cause.back().second.empty()) stalls.in_python = stalls.in_python.Without(when);
  };
  take(pb::StallCause::PROFILER, code.profiling);
  take(pb::StallCause::OTHER_HOSTS, barriers);
  take(pb::StallCause::INPUT, WaitsForInput(analysis));
  take(pb::StallCause::COMPILING, CompilingCalls(analysis, code.calling));
  take(pb::StallCause::HOST_OPS, analysis.times.host[Activity::kHostCompute]);
  take(pb::StallCause::OTHER_HOSTS, analysis.times.host[Activity::kCollective]);
  IntervalSet launching = std::move(queued);
  for (const IntervalSet* other :
       {&code.calling, &code.waiting, &analysis.times.host[Activity::kLaunch]})
    launching.Unite(*other);
  take(pb::StallCause::LAUNCHING, launching);
  return stalls;
}

}  // namespace tbforge::profile
