#include "export/trace_layout.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tbforge::trace {

std::string TrackName(const Batch& batch, const Mark& mark) {
  if (mark.lane == 0) return std::string(batch.thread_name);
  return absl::StrCat(batch.thread_name, " (overlap ", mark.lane, ")");
}

std::vector<Mark> Layout::Place(Batch& batch) {
  std::vector<Mark> marks;
  marks.reserve(2 * batch.slices.size());
  if (batch.starts_process || batch.starts_thread) EndThread(marks);
  if (batch.starts_process) {
    process_ = ++last_id_;
    marks.push_back({Mark::kProcess, process_});
  }
  const auto outer_first = [](const Slice& slice) {
    return std::pair(slice.start_ns, -slice.end_ns);
  };
  if (!std::ranges::is_sorted(batch.slices, {}, outer_first)) {
    std::ranges::stable_sort(batch.slices, {}, outer_first);
  }
  for (const Slice& slice : batch.slices) {
    Lane& lane = lanes_[ChooseLane(slice, marks)];
    marks.push_back(
        {.type = Mark::kBegin, .process = process_, .track = lane.track, .slice = &slice});
    lane.now_ns = slice.start_ns;
    if (slice.end_ns > slice.start_ns) lane.open_ns.push_back(slice.end_ns);
  }
  return marks;
}

void Layout::EndThread(std::vector<Mark>& marks) {
  for (Lane& lane : lanes_) EndSlices(lane, INT64_MAX, marks);
  lanes_.clear();
  flat_lanes_ = {};
}

size_t Layout::ChooseLane(const Slice& slice, std::vector<Mark>& marks) {
  constexpr size_t kNestingLanes = 8;
  for (size_t i = 0; i < kNestingLanes; ++i) {
    if (i == lanes_.size()) return AddLane(marks);
    Lane& lane = lanes_[i];
    if (slice.start_ns < lane.now_ns) continue;
    EndSlices(lane, slice.start_ns, marks);
    if (lane.open_ns.empty() || slice.end_ns <= lane.open_ns.back()) return i;
  }
  size_t index = 0;
  if (!flat_lanes_.empty() && flat_lanes_.top().first <= slice.start_ns) {
    index = flat_lanes_.top().second;
    flat_lanes_.pop();
    EndSlices(lanes_[index], slice.start_ns, marks);
  } else {
    index = AddLane(marks);
  }
  flat_lanes_.emplace(slice.end_ns, index);
  return index;
}

size_t Layout::AddLane(std::vector<Mark>& marks) {
  marks.push_back({Mark::kTrack, process_, ++last_id_, static_cast<int32_t>(lanes_.size())});
  lanes_.push_back({last_id_});
  return lanes_.size() - 1;
}

void Layout::EndSlices(Lane& lane, int64_t until_ns, std::vector<Mark>& marks) const {
  for (; !lane.open_ns.empty() && lane.open_ns.back() <= until_ns; lane.open_ns.pop_back()) {
    lane.now_ns = lane.open_ns.back();
    marks.push_back(
        {.type = Mark::kEnd, .process = process_, .track = lane.track, .time_ns = lane.now_ns});
  }
}

}  // namespace tbforge::trace
