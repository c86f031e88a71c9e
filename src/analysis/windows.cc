#include "analysis/windows.h"

#include <algorithm>

#include "model/spans.h"

namespace tbforge::profile {

std::vector<Interval> CutIntoWindows(const Timeline& timeline,
                                     absl::FunctionRef<int64_t(int64_t)> cut_from) {
  // A window's spans stay in the cache, and yet outweigh what it reads of its neighbours.
  constexpr size_t kFewestBlocks = 32;
  constexpr size_t kMostBlocks = 256;
  constexpr size_t kWantedWindows = 16;
  std::vector<int64_t> starts;
  for (const Track& track : timeline.tracks) {
    for (const SpanList* list : {&track.ops, &track.launches, &track.consumers})
      list->AppendBlockStarts(starts);
  }
  std::ranges::sort(starts);
  // Each window unpacks a block of every track, however few of its spans it needs.
  const size_t stride =
      std::max(std::clamp(starts.size() / kWantedWindows, kFewestBlocks, kMostBlocks),
               4 * timeline.tracks.size());
  std::vector<Interval> windows = {kAllTime};
  for (size_t i = stride; i < starts.size(); i += stride) {
    if (starts[i] <= windows.back().start) continue;
    int64_t cut = cut_from(starts[i]);
    if (i + kMostBlocks < starts.size() && cut > starts[i + kMostBlocks]) cut = starts[i];
    if (cut == INT64_MAX) break;
    windows.back().end = cut;
    windows.push_back({cut, INT64_MAX});
  }
  return windows;
}

Interval ExtentOf(const Timeline& timeline) {
  Interval extent;
  for (const Track& track : timeline.tracks) {
    for (const SpanList* list : {&track.ops, &track.launches, &track.marks, &track.code})
      extent.Cover(list->extent());
  }
  return extent;
}

}  // namespace tbforge::profile
