#include "profile/analysis/step_candidates.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"

namespace tbforge::profile {
namespace {

using Filter = absl::FunctionRef<bool(const Annotation&)>;

// The wanted annotations of host threads that lie in no other wanted one, in order of time.
std::vector<Call> FindOutermost(const Timeline& timeline, Filter is_wanted) {
  std::vector<Call> found;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].device != kHost) continue;
    int64_t covered_until = INT64_MIN;
    for (const Annotation& annotation : timeline.tracks[i].annotations) {
      if (annotation.start < covered_until || !is_wanted(annotation)) continue;
      covered_until = annotation.end;
      found.push_back({&annotation, i});
    }
  }
  std::ranges::stable_sort(found, kOuterFirst, [](const Call& call) { return *call.annotation; });
  return found;
}

StepCandidates Empty(StepCandidates::Kind kind, const Timeline& timeline) {
  return {.kind = kind,
          .by_track = std::vector<std::vector<CandidateSpan>>(timeline.tracks.size())};
}

// Several threads may mark one step at once; they make one candidate.
StepCandidates FromHostEvents(StepCandidates::Kind kind, const Timeline& timeline,
                              const std::vector<Call>& events) {
  StepCandidates result = Empty(kind, timeline);
  result.all.reserve(events.size());
  for (const auto& [event, track] : events) {
    StepCandidate candidate = {*event, event->name,
                               kind == StepCandidates::kMarkers ? event->number : std::nullopt};
    StepCandidate* last = result.all.empty() ? nullptr : &result.all.back();
    if (last != nullptr && last->name == candidate.name && last->number == candidate.number &&
        candidate.host.start < last->host.end) {
      last->host.Cover(candidate.host);
    } else {
      result.all.push_back(candidate);
    }
    result.by_track[track].push_back({*event, static_cast<int32_t>(result.all.size() - 1)});
  }
  return result;
}

StepCandidates FromMarkers(const Timeline& timeline) {
  uint8_t top_level = 0;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& annotation : track.annotations) {
      if (annotation.kind == Annotation::kMarker)
        top_level = std::max(top_level, annotation.marker_level);
    }
  }
  return FromHostEvents(
      StepCandidates::kMarkers, timeline, FindOutermost(timeline, [&](const auto& event) {
        return event.kind == Annotation::kMarker && event.marker_level == top_level;
      }));
}

// The nth wanted run of every TPU core makes candidate n.
StepCandidates FromTpuRuns(StepCandidates::Kind kind, const Timeline& timeline, Filter is_wanted) {
  StepCandidates result = Empty(kind, timeline);
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].device == kHost) continue;
    for (const Annotation& run : timeline.tracks[i].annotations) {
      if (!is_wanted(run)) continue;
      const size_t ordinal = result.by_track[i].size();
      if (ordinal == result.all.size()) {
        const bool is_module = run.kind == Annotation::kModuleRun;
        result.all.push_back({.name = is_module ? run.name : "Steps",
                              .number = is_module ? std::nullopt : run.number});
      }
      result.by_track[i].push_back({run, static_cast<int32_t>(ordinal)});
    }
  }
  return result;
}

// A line with a "step" for each run of several programs says no more than the runs do.
bool HasStepForEachProgram(const Timeline& timeline) {
  size_t steps = 0;
  size_t runs = 0;
  absl::flat_hash_set<absl::string_view> programs;
  for (const Track& track : timeline.tracks) {
    if (track.role == TrackRole::kTpuSteps) steps += track.annotations.size();
    if (track.role != TrackRole::kTpuModules) continue;
    runs += track.annotations.size();
    for (const Annotation& run : track.annotations) programs.insert(run.name);
  }
  return steps == runs && programs.size() > 1;
}

StepCandidates FromTpuSteps(const Timeline& timeline) {
  if (HasStepForEachProgram(timeline)) return Empty(StepCandidates::kDeviceSteps, timeline);
  return FromTpuRuns(StepCandidates::kDeviceSteps, timeline,
                     [](const Annotation& run) { return run.kind == Annotation::kDeviceStep; });
}

StepCandidates FromMainTpuModule(const Timeline& timeline) {
  std::map<std::pair<absl::string_view, std::optional<int64_t>>, int64_t> time_by_module;
  for (const Track& track : timeline.tracks) {
    if (track.role != TrackRole::kTpuModules) continue;
    for (const Annotation& run : track.annotations)
      time_by_module[{run.name, run.number}] += run.length();
  }
  const auto main =
      std::ranges::max_element(time_by_module, {}, [](auto& sum) { return sum.second; });
  return FromTpuRuns(StepCandidates::kModuleRuns, timeline, [&](const Annotation& run) {
    return run.kind == Annotation::kModuleRun && std::pair(run.name, run.number) == main->first;
  });
}

// The groups that an old exporter gave to GPU kernels.
StepCandidates FromGroups(const Timeline& timeline) {
  std::map<int64_t, int64_t> start_by_group;
  for (const Track& track : timeline.tracks) {
    if (track.role != TrackRole::kGpuStream) continue;
    int64_t last = LaunchId::kNone;
    for (const PackedOps& piece : track.ops) {
      piece.ForEach<KernelSpan>([&](const KernelSpan& op) {
        if (std::exchange(last, op.launch_id) == op.launch_id || !LaunchId::IsGroup(op.launch_id))
          return;
        int64_t& start = start_by_group.try_emplace(op.launch_id, op.start).first->second;
        start = std::min(start, op.start);
      });
    }
  }
  std::vector<std::pair<int64_t, int64_t>> groups(start_by_group.begin(), start_by_group.end());
  std::ranges::stable_sort(groups, {}, [](const auto& group) { return group.second; });
  StepCandidates result = Empty(StepCandidates::kGroups, timeline);
  for (const auto& [launch_id, start] : groups) {
    result.by_group[launch_id] = static_cast<int32_t>(result.all.size());
    result.all.push_back({.name = "Steps"});
  }
  return result;
}

StepCandidates FromModuleLaunches(const Timeline& timeline) {
  return FromHostEvents(StepCandidates::kCalls, timeline,
                        FindOutermost(timeline, [](const auto& event) {
                          return event.kind == Annotation::kModuleRun;
                        }));
}

// Keras 3 gives its training and validation functions one name. They differ in the graphs that
// they run: a function has no more graphs than traces, and its tracing count never falls.
void TellNamesakesApart(const Timeline& timeline, StepCandidates& candidates) {
  struct Function {
    int64_t tracing_count = 0;
    int64_t graphs = 0;
    int32_t instance = -1;
  };
  absl::flat_hash_map<absl::string_view, Function> latest_by_name;
  absl::flat_hash_map<absl::string_view, int32_t> instance_by_graph;
  for (size_t track = 0; track < timeline.tracks.size(); ++track) {
    const std::vector<Annotation>& events = timeline.tracks[track].annotations;
    for (const CandidateSpan& span : candidates.by_track[track]) {
      auto event = std::ranges::lower_bound(events, span.start, {}, &Interval::start);
      const Annotation& call = *event;
      while (event != events.end() && event->start < span.end &&
             event->kind != Annotation::kFunctionBody)
        ++event;
      if (call.kind != Annotation::kTfFunction || !call.number || event == events.end() ||
          event->start >= span.end)
        continue;
      const auto [known, is_new] = instance_by_graph.try_emplace(event->name);
      if (is_new) {
        Function& latest = latest_by_name[call.name];
        const bool is_same = latest.instance >= 0 &&
                             (IsTraced(call.call_mode) || (*call.number == latest.tracing_count &&
                                                           latest.graphs < *call.number));
        latest = {*call.number, is_same ? latest.graphs + 1 : 1,
                  latest.instance + (is_same ? 0 : 1)};

        known->second = latest.instance;
      }
      candidates.all[span.candidate].instance = known->second;
    }
  }
}

StepCandidates FromCalls(const Timeline& timeline) {
  StepCandidates candidates =
      FromHostEvents(StepCandidates::kCalls, timeline, FindTopLevelCalls(timeline));
  TellNamesakesApart(timeline, candidates);
  return candidates;
}

}  // namespace

bool IsCall(const Annotation& annotation) {
  return annotation.kind == Annotation::kTfFunction || annotation.kind == Annotation::kJitCall ||
         annotation.kind == Annotation::kSessionRun;
}

std::vector<Call> FindTopLevelCalls(const Timeline& timeline) {
  std::vector<Call> calls = FindOutermost(timeline, IsCall);
  std::erase_if(calls,
                [&](const Call& call) { return timeline.tracks[call.track].is_input_thread; });
  return calls;
}

StepCandidates FindStepCandidates(const Timeline& timeline) {
  for (const auto find : {FromMarkers, FromTpuSteps, FromCalls, FromGroups, FromModuleLaunches}) {
    if (StepCandidates candidates = find(timeline); !candidates.all.empty()) return candidates;
  }
  return FromMainTpuModule(timeline);
}

StepCandidates FallBackToTpuOrder(const Timeline& timeline, StepCandidates candidates) {
  StepCandidates runs = FromTpuSteps(timeline);
  if (runs.all.empty()) runs = FromMainTpuModule(timeline);
  if (runs.all.empty()) return candidates;
  if (candidates.kind != StepCandidates::kMarkers) return runs;
  for (size_t track = 0; track < runs.by_track.size(); ++track) {
    size_t marker = 0;
    for (const CandidateSpan& run : runs.by_track[track]) {
      // A run that begins before the next marker was launched ahead of the profile.
      if (marker == candidates.all.size() || run.start < candidates.all[marker].host.start)
        continue;
      candidates.by_track[track].push_back({run, static_cast<int32_t>(marker++)});
    }
  }
  return candidates;
}

}  // namespace tbforge::profile
