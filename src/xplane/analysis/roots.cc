#include "xplane/analysis/roots.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"

namespace tbforge::xplane {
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

Roots Empty(Roots::Kind kind, const Timeline& timeline) {
  return {.kind = kind, .by_track = std::vector<std::vector<RootSpan>>(timeline.tracks.size())};
}

// Several threads may mark one step at once; they make one root.
Roots FromHostEvents(Roots::Kind kind, const Timeline& timeline, const std::vector<Call>& events) {
  Roots result = Empty(kind, timeline);
  for (const auto& [event, track] : events) {
    Root root = {*event, event->name, kind == Roots::kMarkers ? event->number : std::nullopt};
    Root* last = result.roots.empty() ? nullptr : &result.roots.back();
    if (last != nullptr && last->name == root.name && last->number == root.number &&
        root.host.start < last->host.end) {
      last->host.Cover(root.host);
    } else {
      result.roots.push_back(root);
    }
    result.by_track[track].push_back({*event, static_cast<int32_t>(result.roots.size() - 1)});
  }
  return result;
}

Roots FromMarkers(const Timeline& timeline) {
  uint8_t top_level = 0;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& annotation : track.annotations) {
      if (annotation.kind == Annotation::kMarker)
        top_level = std::max(top_level, annotation.detail);
    }
  }
  return FromHostEvents(Roots::kMarkers, timeline, FindOutermost(timeline, [&](const auto& event) {
                          return event.kind == Annotation::kMarker && event.detail == top_level;
                        }));
}

// The nth wanted run of every TPU core makes root n.
Roots FromTpuRuns(Roots::Kind kind, const Timeline& timeline, Filter is_wanted) {
  Roots result = Empty(kind, timeline);
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].device == kHost) continue;
    for (const Annotation& run : timeline.tracks[i].annotations) {
      if (!is_wanted(run)) continue;
      const size_t ordinal = result.by_track[i].size();
      if (ordinal == result.roots.size()) {
        const bool is_module = run.kind == Annotation::kModuleRun;
        result.roots.push_back(
            {.name = is_module ? SplitModuleName(run.name).name : "Steps", .number = run.number});
      }
      result.by_track[i].push_back({run, static_cast<int32_t>(ordinal)});
    }
  }
  return result;
}

Roots FromTpuSteps(const Timeline& timeline) {
  return FromTpuRuns(Roots::kDeviceSteps, timeline,
                     [](const Annotation& run) { return run.kind == Annotation::kDeviceStep; });
}

Roots FromMainTpuModule(const Timeline& timeline) {
  std::map<absl::string_view, int64_t> time_by_module;
  for (const Track& track : timeline.tracks) {
    if (track.role != LineRole::kTpuModules) continue;
    for (const Annotation& run : track.annotations) time_by_module[run.name] += run.length();
  }
  const auto main =
      std::ranges::max_element(time_by_module, {}, [](auto& sum) { return sum.second; });
  return FromTpuRuns(Roots::kModuleRuns, timeline, [&](const Annotation& run) {
    return run.kind == Annotation::kModuleRun && run.name == main->first;
  });
}

// The groups that an old exporter gave to GPU kernels.
Roots FromGroups(const Timeline& timeline) {
  std::map<int64_t, int64_t> start_by_group;
  for (const Track& track : timeline.tracks) {
    if (track.role != LineRole::kGpuStream) continue;
    int64_t last = GpuLink::kNone;
    for (const PackedOps& piece : track.ops) {
      piece.ForEach([&](const OpSpan& op) {
        if (std::exchange(last, op.link) == op.link || !GpuLink::IsGroup(op.link)) return;
        int64_t& start = start_by_group.try_emplace(op.link, op.start).first->second;
        start = std::min(start, op.start);
      });
    }
  }
  std::vector<std::pair<int64_t, int64_t>> groups(start_by_group.begin(), start_by_group.end());
  std::ranges::stable_sort(groups, {}, [](const auto& group) { return group.second; });
  Roots result = Empty(Roots::kGroups, timeline);
  for (const auto& [link, start] : groups) {
    result.by_group[link] = static_cast<int32_t>(result.roots.size());
    result.roots.push_back({.name = "Steps"});
  }
  return result;
}

Roots FromModuleLaunches(const Timeline& timeline) {
  return FromHostEvents(Roots::kCalls, timeline, FindOutermost(timeline, [](const auto& event) {
                          return event.kind == Annotation::kModuleRun;
                        }));
}

Roots FromCalls(const Timeline& timeline) {
  return FromHostEvents(Roots::kCalls, timeline, FindTopLevelCalls(timeline));
}

}  // namespace

bool IsCall(const Annotation& annotation) {
  return annotation.kind == Annotation::kTfFunction || annotation.kind == Annotation::kJitCall ||
         annotation.kind == Annotation::kSessionRun;
}

bool IsInputThread(const Track& track) { return absl::StartsWith(track.name, "tf_data"); }

std::vector<Call> FindTopLevelCalls(const Timeline& timeline) {
  std::vector<Call> calls = FindOutermost(timeline, IsCall);
  std::erase_if(calls,
                [&](const Call& call) { return IsInputThread(timeline.tracks[call.track]); });
  return calls;
}

Roots FindRoots(const Timeline& timeline) {
  for (const auto find : {FromMarkers, FromTpuSteps, FromCalls, FromGroups, FromModuleLaunches}) {
    if (Roots roots = find(timeline); !roots.roots.empty()) return roots;
  }
  return FromMainTpuModule(timeline);
}

Roots FallBackToTpuOrder(const Timeline& timeline, Roots roots) {
  Roots runs = FromTpuSteps(timeline);
  if (runs.roots.empty()) runs = FromMainTpuModule(timeline);
  if (runs.roots.empty()) return roots;
  if (roots.kind != Roots::kMarkers) return runs;
  for (size_t track = 0; track < runs.by_track.size(); ++track) {
    size_t marker = 0;
    for (const RootSpan& run : runs.by_track[track]) {
      // A run that begins before the next marker was launched ahead of the profile.
      if (marker == roots.roots.size() || run.start < roots.roots[marker].host.start) continue;
      roots.by_track[track].push_back({run, static_cast<int32_t>(marker++)});
    }
  }
  return roots;
}

}  // namespace tbforge::xplane
