#include "importers/xplane/scan/threads.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "model/label.h"
#include "model/spans.h"

namespace tbforge::xplane {

std::optional<size_t> JoinPythonCalls(Timeline& timeline) {
  const std::optional<size_t> training = FindTrainingThread(timeline);
  if (!training) return training;
  Track& thread = timeline.tracks[*training];
  Track* python = nullptr;
  for (Track& track : timeline.tracks) {
    const bool has_calls = std::ranges::any_of(track.short_calls, [&](const ShortCalls& calls) {
      return !timeline.labels[calls.label].file.empty();
    });
    bool has_long_calls = false;
    if (!has_calls)
      track.code.ForEach(
          [&](const Span& call) { has_long_calls |= !timeline.LabelOf(call).file.empty(); });
    if (!has_calls && !has_long_calls) continue;
    if (&track == &thread) return training;
    if (track.marks.empty() && track.ops.empty() &&
        (python == nullptr || track.code.size() > python->code.size()))
      python = &track;
  }
  if (python == nullptr) return training;
  python->code.Add(thread.code.In());
  thread.code = std::exchange(python->code, {});
  std::ranges::move(std::exchange(python->short_calls, {}), std::back_inserter(thread.short_calls));
  return python - timeline.tracks.data();
}

void UngroupStrayKernels(Timeline& timeline) {
  constexpr int64_t kShortestPausePs = 1'000'000'000;
  constexpr int64_t kWorkForEachStray = 100;
  struct Group {
    Interval work;
    int64_t busy_ps = 0;
    int64_t stray_ps = 0;
    int64_t strays_from = INT64_MAX;
  };
  for (Track& track : timeline.tracks) {
    if (track.role != Track::kQueue) continue;
    absl::flat_hash_map<uint64_t, Group> groups;
    std::pair<uint64_t, Group*> last = {};
    track.ops.ForEach([&](const Span& kernel) {
      if (kernel.link == 0) return;
      if (kernel.link != last.first) last = {kernel.link, &groups[kernel.link]};
      Group& group = *last.second;
      if (!group.work.empty() &&
          kernel.start - group.work.end > std::max(group.work.length(), kShortestPausePs))
        group.strays_from = std::min(group.strays_from, kernel.start);
      (kernel.start >= group.strays_from ? group.stray_ps : group.busy_ps) += kernel.length();
      group.work.Cover(kernel);
    });
    absl::erase_if(groups, [](const auto& entry) {
      const Group& group = entry.second;
      return group.strays_from == INT64_MAX || group.stray_ps > group.busy_ps / kWorkForEachStray;
    });
    if (groups.empty()) continue;
    track.ops.Rewrite([&](Span& kernel) {
      if (const auto group = groups.find(kernel.link);
          group != groups.end() && kernel.start >= group->second.strays_from)
        kernel.link = 0;
      return true;
    });
  }
}

void MarkGroupsAsSteps(Timeline& timeline) {
  if (FindTrainingThread(timeline)) return;
  std::vector<std::vector<Span>> by_track(timeline.tracks.size());
  absl::flat_hash_map<uint64_t, int64_t> start_by_group;
  for (size_t track = 0; track < by_track.size(); ++track) {
    std::vector<Span>& marks = by_track[track];
    if (timeline.tracks[track].role != Track::kQueue) continue;
    uint64_t last_link = 0;
    timeline.tracks[track].ops.ForEach([&](const Span& kernel) {
      if (std::exchange(last_link, kernel.link) != kernel.link && kernel.link != 0)
        marks.push_back({kernel, static_cast<uint32_t>(timeline.labels.size()), kernel.link});
      if (kernel.link != 0) marks.back().Cover(kernel);
    });
    for (const Span& mark : marks) {
      int64_t& start = start_by_group.try_emplace(mark.link, mark.start).first->second;
      start = std::min(start, mark.start);
    }
  }
  std::vector<std::pair<int64_t, uint64_t>> order;
  order.reserve(start_by_group.size());
  for (const auto& [group, start] : start_by_group) order.emplace_back(start, group);
  std::ranges::sort(order);
  timeline.labels.push_back({.kind = Label::kDeviceStep, .name = "Steps", .is_whole_step = true});
  for (size_t track = 0; track < by_track.size(); ++track) {
    for (Span& mark : by_track[track])
      mark.link = LinkOfNumber(
          std::ranges::lower_bound(order, std::pair(start_by_group[mark.link], mark.link)) -
          order.begin());
    timeline.tracks[track].marks.Add(std::move(by_track[track]));
  }
}

}  // namespace tbforge::xplane
