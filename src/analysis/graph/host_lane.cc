#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "analysis/analysis.h"
#include "analysis/attribution.h"
#include "analysis/graph/draft.h"
#include "analysis/host_view.h"
#include "base/intervals.h"
#include "base/sort_runs.h"
#include "model/cause.h"
#include "model/ops.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "report/format.h"

namespace tbforge::profile {
namespace {

// An instant of the training thread on which something depends.
struct Point {
  int64_t time = 0;
  std::optional<NodeRef> launches;
  // The launch needed the room that this node left in the queue, and waited so long for it.
  std::optional<NodeRef> needs_room_of;
  int64_t blocked_ps = 0;
};

// CUDA and HIP queue about 1,024 launches, and then block. A stream that comes to a quarter of that
// and no further may have a shorter queue.
constexpr int64_t kUsualQueueDepth = 1024;
constexpr int64_t kShallowestQueue = kUsualQueueDepth / 4;
constexpr int64_t kUnblockedLaunchPs = 10'000'000;

void AddLaunchPoints(const Draft& draft, uint32_t lane, std::vector<Point>& points) {
  const std::vector<DraftNode>& nodes = draft.lanes[lane].nodes;
  std::vector<int64_t> launches_before = {0};  // By node.
  for (const DraftNode& node : nodes)
    launches_before.push_back(launches_before.back() + (node.starts_run ? node.count : 0));
  const auto ended_by = [&](int64_t time) {
    return static_cast<uint32_t>(std::ranges::upper_bound(nodes, time, {}, &Interval::end) -
                                 nodes.begin());
  };
  std::vector<uint32_t> ended(nodes.size());
  int64_t deepest = 0;
  const bool may_fill =
      draft.lanes[lane].has_launch_queue && launches_before.back() >= kShallowestQueue;
  for (size_t i = 0; i < nodes.size() && may_fill; ++i) {
    ended[i] = ended_by(nodes[i].launched);
    if (nodes[i].launched != kNoTime)
      deepest = std::max(deepest, launches_before[i + 1] - launches_before[ended[i]]);
  }
  uint32_t oldest = 0;
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    const DraftNode& node = nodes[i];
    if (node.launched == kNoTime) continue;
    Point& point = points.emplace_back(Point{node.launched, NodeRef{lane, i}});
    if (!may_fill) continue;
    const int64_t depth = launches_before[i + 1] - launches_before[ended[i]];
    if (deepest >= kShallowestQueue && 10 * depth >= 9 * deepest && ended[i] > 0 &&
        node.launch_call_ps > kUnblockedLaunchPs) {
      point.needs_room_of = {lane, ended[i] - 1};
      point.blocked_ps = (node.launch_call_ps - kUnblockedLaunchPs) * node.count;
      continue;
    }
    while (launches_before[i + 1] - launches_before[oldest] > std::max(deepest, kUsualQueueDepth))
      ++oldest;
    if (oldest > 0 && oldest <= ended[i]) point.needs_room_of = {lane, oldest - 1};
  }
}

struct Piece : Interval {
  HostState state;
  uint32_t op = DraftNode::kNoOp;
};

constexpr int64_t kShortestUnnamedWaitPs = 100'000'000;
constexpr int64_t kWakeUpPs = 100'000'000;

class HostLaneBuilder {
 public:
  HostLaneBuilder(const HostAnalysis& analysis, Draft& draft)
      : analysis_(analysis), draft_(draft), nodes_(draft.lanes[0].nodes), now_(draft.time.start) {
    for (uint32_t lane = 1; lane < draft.lanes.size(); ++lane)
      AddLaunchPoints(draft, lane, points_);
    for (const int64_t end : draft.host_ends) {
      if (end >= draft.time.start) points_.push_back({end});
    }
    std::ranges::stable_sort(points_, {}, &Point::time);
    nodes_.push_back({{now_, now_}});  // For what depends on the very start.
  }

  void Build() {
    // A step may have a million launches, so the host's time is explained a slice at a time.
    const size_t points_in_slice = std::max<size_t>(16'384 / draft_.ops_in_node, 1);
    for (size_t first = 0; first < points_.size(); first += points_in_slice) {
      const absl::Span<const Point> points =
          absl::MakeConstSpan(points_).subspan(first, points_in_slice);
      const std::vector<Piece> pieces = PiecesOf({now_, points.back().time});
      auto piece = pieces.begin();
      for (const Point& point : points) {
        for (; piece != pieces.end() && now_ < point.time; piece += piece->end == now_ ? 1 : 0)
          Add({{now_, std::min(piece->end, point.time)}, piece->state, piece->op}, point);
        Reach(point);
      }
    }
  }

 private:
  std::vector<Piece> PiecesOf(const Interval& time) const {
    const Timeline& timeline = analysis_.timeline;
    HostView view(analysis_, time);
    for (size_t track = 0; track < timeline.tracks.size(); ++track) {
      if (timeline.tracks[track].device != kHost || !timeline.has_accelerator()) continue;
      analysis_.ForEachSelfTime(
          track, time, [](const Span&, OpSequence) {},
          [&](uint32_t number, OpSequence sequence, const Interval& self) {
            const OpVariant& variant = timeline.catalogue.variants[number];
            if (!sequence.is_background && !kDeviceWork.Has(variant.cause))
              view.AddOp(variant.cause, self);
          });
    }
    const IntervalSet paused = view.Interruptions();
    std::vector<Piece> pieces;
    IntervalSet computing;
    auto op = std::ranges::upper_bound(draft_.host_ops, time.start, {}, &Interval::end);
    for (; op != draft_.host_ops.end() && op->start < time.end; ++op) {
      const OpVariant& variant = timeline.VariantOf(*op);
      Interval rest = op->Within(time);
      const auto add = [&](const Interval& part) {
        if (part.start >= part.end) return;
        pieces.push_back({part,
                          {variant.cause, HostState::kNoDetail, NodeAt(part.start)},
                          draft_.ops_in_node > 1 && kComputing.Has(variant.cause)
                              ? DraftNode::kMixedOps
                              : variant.op + 2});
        computing.Add(part);
      };
      paused.ForEachWithin(op->Within(time), [&](const Interval& pause) {
        add({std::exchange(rest.start, pause.end), pause.start});
      });
      add(rest);
    }
    IntervalSet all;
    all.Add(time);
    view.Explain(all.Without(computing), {}, [&](const Interval& part, const HostState& state) {
      pieces.push_back({part, state});
    });
    SortRuns(pieces, [](const Piece& a, const Piece& b) { return a.start < b.start; });
    return pieces;
  }

  uint32_t NodeAt(int64_t time) const {
    const auto piece = std::ranges::upper_bound(code_, time, {}, &Interval::end);
    return piece != code_.end() && piece->start <= time ? piece->label : 0;
  }

  // Whether a node is the last before its lane rests, or the last of its step there.
  bool IsLastOfWork(NodeRef ref, int64_t time) const {
    const std::vector<DraftNode>& lane = draft_.lanes[ref.lane].nodes;
    if (ref.index + 1 == lane.size()) return true;
    const DraftNode& next = lane[ref.index + 1];
    return next.step != lane[ref.index].step || (next.starts_run && next.start >= time);
  }

  bool HasWorkQueuedAfter(NodeRef ref) const {
    const std::vector<DraftNode>& lane = draft_.lanes[ref.lane].nodes;
    return ref.index + 1 < lane.size() && lane[ref.index + 1].launched != kNoTime &&
           lane[ref.index + 1].launched < lane[ref.index].end;
  }

  // Code of the user's may end just after `ref` by chance. So it has the least slack, and the
  // device must have nothing left to do.
  bool SeemsToWait(const Piece& piece, NodeRef ref) const {
    const bool is_code = piece.state.cause == Cause::kCode;
    if (is_code && piece.state.node != 0 && HasWorkQueuedAfter(ref)) return false;
    const int64_t waited_ps = draft_[ref].end - piece.start;
    const bool is_runtimes = !is_code || draft_.lanes[ref.lane].device == kHost;
    const int64_t slack_ps = !analysis_.training_thread ? INT64_MAX
                             : is_runtimes ? waited_ps
                                           : waited_ps / (piece.state.node == 0 ? 4 : 20);
    return waited_ps >= kShortestUnnamedWaitPs &&
           piece.end - draft_[ref].end <= std::max(kWakeUpPs, slack_ps);
  }

  // What the host waited for during `piece`, if anything. A wait that the profile does not name
  // shows by the host going on soon after a device has run out of work.
  std::optional<NodeRef> Awaited(const Piece& piece) const {
    constexpr int kMostLooks = 64;
    const Cause cause = piece.state.cause;
    const bool is_named = kWaitingForDevices.Has(cause) || cause == Cause::kAllocator ||
                          cause == Cause::kPageableCopy || cause == Cause::kGraphBreak;
    const bool may_wait =
        cause == Cause::kCall || cause == Cause::kCode || cause == Cause::kBarrier;
    if (piece.op != DraftNode::kNoOp ||
        (!is_named && (!may_wait || piece.length() < kShortestUnnamedWaitPs)))
      return std::nullopt;

    const auto after = std::ranges::upper_bound(draft_.by_end, piece.end, {},
                                                [](const auto& entry) { return entry.first; });
    if (after == draft_.by_end.begin()) return std::nullopt;
    const auto& [last_end, last] = *std::prev(after);
    // On a CPU, the call of a program stands still while that program has the cores.
    const bool is_pushed_off = cause == Cause::kCall && !analysis_.timeline.has_accelerator() &&
                               !IsLastOfWork(last, piece.end);
    if ((is_named || is_pushed_off) && last_end > piece.start &&
        piece.end - last_end <= std::max(kWakeUpPs, piece.length() / 4))
      return last;
    for (auto at = after; at != draft_.by_end.begin() && after - at < kMostLooks;) {
      const auto& [end, ref] = *--at;
      if (!IsLastOfWork(ref, piece.end)) continue;
      if (is_named)
        return cause == Cause::kAllocator && end <= piece.start ? std::nullopt : std::optional(ref);
      return SeemsToWait(piece, ref) ? std::optional(ref) : std::nullopt;
    }
    return std::nullopt;
  }

  // Between two points or waits the order of work does not matter, so each state makes one node.
  void Add(const Piece& piece, const Point& next) {
    now_ = piece.end;
    const std::optional<NodeRef> awaited =
        next.blocked_ps > 0 && piece.state.cause == Cause::kLaunch ? std::nullopt : Awaited(piece);
    const bool stands_alone = awaited || kExchanging.Has(piece.state.cause);
    if (stands_alone) Flush();
    const auto [known, is_new] = open_.try_emplace({piece.state, piece.op}, nodes_.size());
    if (is_new) {
      nodes_.push_back({.state = piece.state, .op = piece.op});
      nodes_.back().step =
          static_cast<int32_t>(std::ranges::lower_bound(draft_.host_ends, piece.end) -
                               draft_.host_ends.begin() + draft_.steps.first - 1);
    }
    nodes_[known->second].work_ps +=
        piece.end - (awaited ? std::max(piece.start, draft_[*awaited].end) : piece.start);
    if (awaited) draft_.edges.push_back({{0, static_cast<uint32_t>(known->second)}, *awaited});
    if (stands_alone) Flush();
  }

  void Flush() {
    int64_t end = now_;
    for (size_t i = nodes_.size(); i > nodes_.size() - open_.size(); --i) {
      nodes_[i - 1].end = end;
      nodes_[i - 1].start = end -= nodes_[i - 1].work_ps;
    }
    if (!open_.empty()) open_.erase(open_.begin(), open_.end());
  }

  void Reach(const Point& point) {
    const auto launching =
        open_.find({HostState{Cause::kLaunch, HostState::kNoDetail, NodeAt(point.time - 1)},
                    DraftNode::kNoOp});
    if (launching != open_.end())
      nodes_[launching->second].work_ps -=
          std::min(nodes_[launching->second].work_ps, point.blocked_ps);
    Flush();
    if (point.needs_room_of) {
      nodes_.push_back(
          {{now_, now_}, 0, 0, {Cause::kLaunch}, DraftNode::kNoOp, nodes_.back().step});
      draft_.edges.push_back({{0, static_cast<uint32_t>(nodes_.size() - 1)}, *point.needs_room_of});
    }
    if (!point.launches) return;
    DraftNode& launched = draft_.lanes[point.launches->lane].nodes[point.launches->index];
    launched.state.node = NodeAt(point.time - 1);
    draft_.edges.push_back(
        {*point.launches, {0, static_cast<uint32_t>(nodes_.size() - 1)}, launched.launch_lag_ps});
  }

  const HostAnalysis& analysis_;
  Draft& draft_;
  std::vector<DraftNode>& nodes_;
  int64_t now_;
  const std::vector<Span> code_ = analysis_.code.pieces.In(draft_.time);
  std::vector<Point> points_;
  absl::flat_hash_map<std::pair<HostState, uint32_t>, size_t>
      open_;  // The nodes since the last flush.
};

}  // namespace

void AddHostLane(const HostAnalysis& analysis, Draft& draft) {
  HostLaneBuilder(analysis, draft).Build();
  // The ops of one run are launched by the same code.
  for (Lane& lane : absl::MakeSpan(draft.lanes).subspan(1)) {
    for (size_t i = 1; i < lane.nodes.size(); ++i) {
      if (!lane.nodes[i].starts_run) lane.nodes[i].state.node = lane.nodes[i - 1].state.node;
    }
  }
}

}  // namespace tbforge::profile
