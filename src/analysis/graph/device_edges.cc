#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/graph/draft.h"
#include "analysis/steps.h"
#include "base/statistics.h"
#include "model/cause.h"
#include "model/ops.h"

namespace tbforge::profile {
namespace {

// A stream that has its next kernel starts it within the first of these. A longer pause is a wait,
// and what ended within that much before it is what it waited for. Where nothing did, the driver is
// taken to have needed the time, up to the second. Anything longer stays unexplained, and shows as
// the replay's error.
constexpr int64_t kPromptPs = 30'000'000;
constexpr int64_t kLongestLatencyPs = 1'000'000'000;

class LaneConnector {
 public:
  LaneConnector(Draft& draft, uint32_t lane)
      : draft_(draft), lane_(lane), nodes_(draft.lanes[lane].nodes) {
    // What a node needs once the other of the two holds it back.
    std::vector<int64_t> gaps;
    std::vector<int64_t> lags;
    for (size_t i = 1; i < nodes_.size(); ++i) {
      const DraftNode& node = nodes_[i];
      const int64_t launched = LaunchOf(node);
      const int64_t pause = node.start - std::max(nodes_[i - 1].end, launched);
      if (pause <= kPromptPs * node.count)
        (launched > nodes_[i - 1].end ? lags : gaps).push_back(pause);
    }
    usual_gap_ps_ = HighMedian(std::move(gaps));
    usual_lag_ps_ = HighMedian(std::move(lags));
  }

  void Connect() {
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      ExplainPause(i);
      AddUnseenOrder(i);
    }
  }

 private:
  static int64_t LaunchOf(const DraftNode& node) {
    return node.launched == kNoTime ? kNoTime : node.launched - node.lead_ps;
  }

  // The last node of another lane to end by `time`, and not before `since`.
  std::optional<NodeRef> LastEnded(int64_t since, int64_t time, auto is_wanted) const {
    constexpr int kMostLooks = 32;
    auto at = std::ranges::upper_bound(draft_.by_end, time, {},
                                       [](const auto& entry) { return entry.first; });
    for (int look = 0;
         look < kMostLooks && at != draft_.by_end.begin() && std::prev(at)->first >= since;
         ++look) {
      --at;
      if (at->second.lane != lane_ && is_wanted(at->second)) return at->second;
    }
    return std::nullopt;
  }

  void ExplainPause(uint32_t index) {
    DraftNode& node = nodes_[index];
    const int64_t free_since = index == 0 ? draft_.time.start : nodes_[index - 1].end;
    const bool was_queued = node.launched != kNoTime && node.launched < draft_.time.start;
    if (was_queued) node.launched = kNoTime;
    const int64_t launched = LaunchOf(node);
    const int64_t ready = std::max(free_since, launched);
    const int64_t pause = node.start - ready;
    node.gap_ps = std::min(usual_gap_ps_, node.start - free_since);
    if (launched != kNoTime)
      node.launch_lag_ps = std::min(usual_lag_ps_, node.start - launched) - node.lead_ps;

    if (pause > kPromptPs * node.count) {
      if (const auto other = LastEnded(std::max(ready, node.start - kPromptPs), node.start,
                                       [](NodeRef /*any*/) { return true; }))
        return draft_.edges.push_back({{lane_, index}, *other, node.start - draft_[*other].end});
      if (node.starts_run && launched == kNoTime && !was_queued) {
        node.launched = node.start;  // The profile lacks its launch, which came as it began.
        return;
      }
    }
    const bool is_runtimes = !node.starts_run || (node.issued != kNoTime &&
                                                  node.start - node.issued <= kLongestLatencyPs);
    if (pause > kLongestLatencyPs && !is_runtimes && (index > 0 || !was_queued)) return;
    if (launched > free_since) {
      node.launch_lag_ps = pause - node.lead_ps;
    } else {
      node.gap_ps = pause;
    }
  }

  // These edges held nothing back when the profile was taken, but may once durations change. A step
  // uses what the step before computed on any stream, and a collective sends what was computed
  // before it.
  void AddUnseenOrder(uint32_t index) {
    const DraftNode& node = nodes_[index];
    const bool opens_step =
        node.step != kNoStep && (index == 0 || nodes_[index - 1].step != node.step);
    const bool sends = kExchanging.Has(node.state.cause) && node.launched != kNoTime;
    if (!opens_step && !sends) return;
    const std::optional<NodeRef> other = LastEnded(draft_.time.start, node.start, [&](NodeRef ref) {
      const DraftNode& earlier = draft_[ref];
      const bool is_needed = sends ? earlier.launched <= node.launched
                                   : earlier.step != kNoStep && earlier.step < node.step;
      return draft_.lanes[ref.lane].device == draft_.lanes[lane_].device &&
             draft_.lanes[lane_].device != kHost && is_needed;
    });
    if (other) draft_.edges.push_back({{lane_, index}, *other});
  }

  Draft& draft_;
  const uint32_t lane_;
  std::vector<DraftNode>& nodes_;
  int64_t usual_gap_ps_ = 0;
  int64_t usual_lag_ps_ = 0;
};

}  // namespace

void AddDeviceEdges(Draft& draft) {
  for (uint32_t lane = 1; lane < draft.lanes.size(); ++lane) LaneConnector(draft, lane).Connect();
}

}  // namespace tbforge::profile
