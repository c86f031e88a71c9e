#include "analysis/compilations.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "analysis/candidates.h"
#include "base/statistics.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/spans.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {
namespace {

bool IsCompiling(const Label& label) {
  return label.kind == Label::kCompilation || label.kind == Label::kTracing;
}

// A step is spoilt by a cost that takes this long, and at least as long as the usual step.
constexpr int64_t kShortestOneOffPs = 10'000'000'000;

struct Gathered : Compiling {
  std::optional<int64_t> earlier;  // How often it was compiled before, if the profile says.
};

std::vector<Gathered> Gather(const Timeline& timeline, const std::vector<PlacedMark>& calls) {
  std::vector<Span> events;
  timeline.ForEachHostMark(kAllTime, [&](const Span& mark, size_t /*track*/) {
    if (IsCompiling(timeline.LabelOf(mark))) events.push_back(mark);
  });
  SortOuterFirst(events);
  std::vector<Gathered> all;
  for (const Span& event : events) {
    if (all.empty() || event.start >= all.back().call.end) {
      Gathered& added = all.emplace_back();
      const auto after = std::ranges::upper_bound(calls, event.start, {}, &Interval::start);
      if (after != calls.begin() && std::prev(after)->end > event.start) {
        added.call = *std::prev(after);
        added.function = timeline.LabelOf(*std::prev(after)).name;
      }
    }
    Gathered& one = all.back();
    one.time.Add(event);
    one.call.Cover(event);
    if (!one.earlier) one.earlier = NumberOf(event.link);
    if (timeline.LabelOf(event).kind != Label::kCompilation) continue;
    one.has_compiled = true;
    if (one.function.empty()) one.function = timeline.LabelOf(event).name;
  }
  return all;
}

int64_t MedianTurnPs(const Steps& steps) {
  std::vector<int64_t> turns;
  for (const Step& step : steps.steps) {
    if (step.is_main()) turns.push_back(step.turn.length());
  }
  return LowMedian(std::move(turns));
}

// A job that compiles a function anew several times within the profile was doing so before it
// began too, unless the profile begins with the job.
void BlameHabit(const Steps& steps, std::vector<Compiling>& compilings) {
  absl::flat_hash_map<absl::string_view, int> repeats;
  for (const Compiling& one : compilings)
    repeats[one.function] += one.cause == Cause::kRecompilation ? 1 : 0;
  const bool begins_late =
      steps.origin == Candidates::kMarkers && !steps.steps.empty() && steps.steps[0].number > 1;
  for (Compiling& one : compilings) {
    if (begins_late && one.has_compiled && !one.function.empty() && repeats[one.function] >= 2)
      one.cause = Cause::kRecompilation;
  }
}

// The first call into a driver or library sets it up.
bool IsStartUp(const Timeline& timeline, const Step& first, int64_t usual_ps) {
  const int64_t extra_ps = first.turn.length() - usual_ps;
  if (!first.is_main() || extra_ps < std::max(usual_ps, kShortestOneOffPs)) return false;
  std::vector<IntervalSet> in_runtime;
  for (const Track& track : timeline.tracks) {
    if (track.device != kHost) continue;
    in_runtime.push_back(TimeOf(track.launches, first.turn, [&](const Span& call) {
      return !kWaitingForDevices.Has(timeline.LabelOf(call).cause);
    }));
  }
  return 2 * UniteAll(std::move(in_runtime)).length() > extra_ps + usual_ps;
}

}  // namespace

std::vector<Compiling> FindCompiling(const Timeline& timeline) {
  if (std::ranges::none_of(timeline.labels, IsCompiling)) return {};
  const std::vector<PlacedMark> calls = FindOutermost(timeline, IsCall);
  absl::flat_hash_map<absl::string_view, int64_t> first_call_ends;
  for (const PlacedMark& call : calls)
    first_call_ends.try_emplace(timeline.LabelOf(call).name, call.end);
  std::vector<Compiling> compilings;
  for (Gathered& one : Gather(timeline, calls)) {
    const auto first_end = first_call_ends.find(one.function);
    const bool has_run = first_end != first_call_ends.end() && first_end->second <= one.call.start;
    if (one.earlier ? *one.earlier > 0 : has_run)
      one.cause = one.has_compiled ? Cause::kRecompilation : Cause::kRetracing;
    compilings.push_back(std::move(one));
  }
  return compilings;
}

void MarkOneOffSteps(const Timeline& timeline, std::vector<Compiling>& compilings, Steps& steps) {
  if (steps.steps.empty()) return;
  BlameHabit(steps, compilings);
  const Compiling* named = nullptr;
  absl::flat_hash_map<absl::string_view, absl::flat_hash_set<int32_t>> repeating_steps;
  for (Compiling& one : compilings) {
    one.step = steps.OpenAt(one.time.extent().start);
    // A compiler may put part of its work off, such as that for the backward pass.
    if (one.function.empty() && !one.has_compiled && named != nullptr && named->step == one.step)
      std::tie(one.function, one.cause) = std::tie(named->function, named->cause);
    if (!one.function.empty()) named = &one;
    if (one.cause != Cause::kFirstCompilation)
      repeating_steps[one.function].insert(static_cast<int32_t>(
          one.step == kNoStep ? steps.FirstEndingAfter(one.call.start) : one.step));
  }

  const int64_t usual_ps = MedianTurnPs(steps);
  std::map<size_t, int64_t> one_off_ps;
  for (const Compiling& one : compilings) {
    const size_t step = one.step == kNoStep ? steps.FirstEndingAfter(one.call.start) : one.step;
    const bool recurs =
        one.cause != Cause::kFirstCompilation && repeating_steps[one.function].size() > 1;
    if (step < steps.steps.size() && !recurs)
      one_off_ps[step] += one.step == kNoStep ? one.call.Within(steps.steps[step].turn).length()
                                              : one.call.length();
  }
  std::erase_if(one_off_ps, [&](const auto& entry) {
    return !steps.steps[entry.first].is_main() ||
           entry.second < std::max(usual_ps, kShortestOneOffPs);
  });
  steps.steps[0].is_start_up = IsStartUp(timeline, steps.steps[0], usual_ps);
  if (steps.steps[0].is_start_up) one_off_ps[0] = 0;
  if (std::ssize(one_off_ps) == std::ranges::count_if(steps.steps, &Step::is_main)) return;
  for (const auto& [step, ps] : one_off_ps) steps.steps[step].role = pb::StepColumns::ONE_OFF;
}

}  // namespace tbforge::profile
