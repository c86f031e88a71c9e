#include "analysis/attribution.h"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include "analysis/links.h"
#include "analysis/windows.h"
#include "model/label.h"
#include "model/spans.h"
#include "proto/op_store.pb.h"
#include "report/format.h"
#include "store/columns.h"
#include "store/wide_sum.h"

namespace tbforge::profile {
namespace {

// Attributes the ops that start in one window.
class WindowAttributor {
 public:
  WindowAttributor(const Timeline& timeline, const Candidates& candidates, const Lookback& lookback,
                   const Interval& window)
      : timeline_(timeline), window_(window), links_(timeline, candidates, lookback, window) {}

  std::vector<OpSequence> AttributeTrack(size_t index) {
    const Track& track = timeline_.tracks[index];
    std::vector<OpSequence> sequences;
    Links::Hint hint;
    uint64_t last_link = 0;
    int32_t owner = kNoCandidate;
    track.ops.ForEachIn(window_, [&](const Span& op, size_t place) {
      if (op.start < window_.start) return;
      const bool is_new_launch = std::exchange(last_link, op.link) != op.link;
      if (is_new_launch || op.link == 0 || owner < 0) owner = links_.OwnerOf(index, op, hint);
      OpSequence placed = {static_cast<uint32_t>(place + 1), owner, owner == Links::kBackground};
      if (owner < 0 && track.device == kHost)
        placed.candidate = placed.is_background || !links_.IsInConsumer(index, op.start, hint)
                               ? links_.RunningAt(op.start)
                               : kNoCandidate;
      if (sequences.empty() || sequences.back().candidate != placed.candidate ||
          sequences.back().is_background != placed.is_background)
        sequences.emplace_back();
      sequences.back() = placed;
      Count(track, op, placed.candidate, is_new_launch && op.link != 0);
    });
    track.launches.ForEachIn(window_, [&](const Span& launch, size_t /*place*/) {
      if (launch.start < window_.start || timeline_.LabelOf(launch).kind != Label::kKernelLaunch)
        return;
      int32_t candidate = links_.OwnerAt(index, launch.start, hint);
      if (candidate == kNoCandidate) candidate = links_.RunningAt(launch.start);
      if (candidate >= 0) ++PartOf(candidate, kHost).work.launches;
    });
    return sequences;
  }

  void AddTo(Attribution& attribution) const {
    for (const Part& part : parts_) {
      attribution.work[part.candidate] += part.work;
      if (part.device != kHost)
        attribution.device_extents[part.device][part.candidate].Cover(part.work.ops);
    }
    attribution.stray_device_ops += stray_device_ops_;
  }

 private:
  struct Part {
    int32_t candidate;
    int device;
    WorkDone work;
  };

  Part& PartOf(int32_t candidate, int device) {
    if (parts_.empty() || parts_.back().candidate != candidate || parts_.back().device != device)
      parts_.push_back({candidate, device});
    return parts_.back();
  }

  void Count(const Track& track, const Span& op, int32_t candidate, bool answers_launch) {
    const OpVariant& variant = timeline_.VariantOf(op);
    const int device = WorkingDeviceOf(timeline_, track, variant);
    if (candidate == kNoCandidate) {
      if (device != kHost && track.device != kHost) ++stray_device_ops_;
      return;
    }
    WorkDone& work = PartOf(candidate, device).work;
    work.ops.Cover(op);
    if (!work.has_backward_op)
      work.has_backward_op = (store::At(timeline_.catalogue.ops().flags(), variant.op) &
                              pb::OpColumns::IS_BACKWARD) != 0;
    if (device == kHost) return;
    work.busy_ps += op.length();
    if (track.role != Track::kTails) ++work.op_count;
    if (answers_launch) ++work.answered_launches;
  }

  const Timeline& timeline_;
  const Interval window_;
  Links links_;
  std::vector<Part> parts_;
  int64_t stray_device_ops_ = 0;
};

Attribution FollowLinks(const Timeline& timeline, Candidates candidates, WorkerPool& pool) {
  const size_t count = candidates.size();
  Attribution result = {std::move(candidates),
                        std::vector<std::vector<OpSequence>>(timeline.tracks.size()),
                        std::vector<WorkDone>(count),
                        {timeline.devices.size(), std::vector<Interval>(count)}};
  const Lookback lookback(timeline, result.candidates);
  const std::vector<Interval> windows = CutIntoWindows(timeline, [](int64_t time) { return time; });
  std::vector<std::vector<std::vector<OpSequence>>> by_window(windows.size());
  std::mutex mutex;
  pool.ForEach(windows.size(), [&](size_t i) {
    WindowAttributor attributor(timeline, result.candidates, lookback, windows[i]);
    for (size_t track = 0; track < timeline.tracks.size(); ++track)
      by_window[i].push_back(attributor.AttributeTrack(track));
    const std::lock_guard lock(mutex);
    attributor.AddTo(result);
  });
  for (size_t track = 0; track < timeline.tracks.size(); ++track) {
    size_t size = 0;
    for (const auto& window : by_window) size += window[track].size();
    result.by_track[track].reserve(size);
    for (auto& window : by_window)
      std::ranges::move(std::exchange(window[track], {}),
                        std::back_inserter(result.by_track[track]));
  }
  return result;
}

}  // namespace

WorkDone& WorkDone::operator+=(const WorkDone& other) {
  ops.Cover(other.ops);
  busy_ps += other.busy_ps;
  op_count += other.op_count;
  launches += other.launches;
  answered_launches += other.answered_launches;
  has_backward_op |= other.has_backward_op;
  return *this;
}

Attribution AttributeOps(const Timeline& timeline, WorkerPool& pool) {
  Attribution result = FollowLinks(timeline, FindCandidates(timeline), pool);
  const bool misses_devices =
      result.stray_device_ops > 0 &&
      std::ranges::all_of(result.work, [](const WorkDone& work) { return work.op_count == 0; });
  if (!misses_devices || !FallBackToDeviceOrder(timeline, result.candidates)) return result;
  return FollowLinks(timeline, std::move(result.candidates), pool);
}

}  // namespace tbforge::profile
