#include "analysis/sweep.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <tuple>
#include <utility>

#include "absl/base/attributes.h"
#include "absl/container/inlined_vector.h"
#include "analysis/attribution.h"
#include "analysis/occupancy.h"
#include "analysis/steps.h"
#include "analysis/windows.h"
#include "base/sort_runs.h"
#include "model/cause.h"
#include "model/ops.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "store/wide_sum.h"

namespace tbforge::profile {
namespace {

// A stretch of time that counts for one step, either for its duration or for its pause.
struct Segment : Interval {
  int32_t step = 0;
  bool is_pause = false;
};

struct CollectiveSpan : Interval {
  uint32_t variant = 0;
  int device = kHost;
  bool is_async = false;
};

class WindowSweeper {
 public:
  WindowSweeper(const HostAnalysis& analysis, const Interval& window, HostStates& states)
      : analysis_(analysis),
        timeline_(analysis.timeline),
        window_(window),
        states_(states),
        occupancy_(analysis, window),
        stall_by_node_(analysis.code.nodes.size()) {}

  void ReadOps(OpSummer& summer) {
    summer.StartWindow(window_);
    for (size_t index = 0; index < timeline_.tracks.size(); ++index) {
      const Track& track = timeline_.tracks[index];
      const bool counts = track.role != Track::kBeside;
      summer.StartTrack(track);
      if (track.role == Track::kQueue) RecallKernels(index, summer);
      const auto on_op = [&](const Span& op, const OpSequence& sequence) {
        if (counts) summer.AddEvent(op, sequence);
      };
      analysis_.ForEachSelfTime(
          index, window_, on_op,
          [&](uint32_t number, const OpSequence& sequence, const Interval& time) {
            const OpVariant& variant = timeline_.catalogue.variants[number];
            if (counts) summer.AddSelf(number, sequence, time.length());
            occupancy_.Add(track, variant, sequence, time);
            if (kExchanging.Has(variant.cause))
              collectives_.push_back(
                  {time, number, track.device == kHost ? variant.device : track.device, !counts});
          });
    }
    summer.FinishWindow();
    occupancy_.Finish();
  }

  PackedRows Book(const Interval& profile) {
    FindSegments(profile);
    for (const Segment& segment : segments_) BookWork(segment);
    constexpr CauseSet kNotTheCodesDoing =
        kWaitingForDevices |
        CauseSet{Cause::kKernelGap, Cause::kProfiler, Cause::kBarrier, Cause::kGarbageCollection};
    auto segment = segments_.begin();
    // Most pieces add to the row of the one before.
    HostState open_state;
    Interval open_segment;
    int64_t open_ps = 0;
    const auto book = [&](const HostState& state, int64_t ps) {
      if (!kNotTheCodesDoing.Has(state.cause)) stall_by_node_[state.node] += ps;
    };
    const auto close = [&] {
      book(open_state, open_ps);
      if (open_ps > 0) AddRow(*segment, open_state, std::exchange(open_ps, 0));
    };
    occupancy_.ExplainRest(
        profile.Within(window_), [&](const Interval& time, const HostState& state) {
          if (state == open_state && open_segment.Contains(time)) {
            open_ps += time.length();
            return;
          }
          close();
          book(state, time.length());
          if (segment == segments_.end() || !segment->Contains(time.start))
            segment = std::ranges::upper_bound(segments_, time.start, {}, &Interval::end);
          for (; segment != segments_.end() && segment->start < time.end; ++segment) {
            AddRow(*segment, state, time.Within(*segment).length());
            if (segment->end >= time.end) break;
          }
          open_state = state;
          open_segment = segment == segments_.end() ? Interval() : Interval(*segment);
        });
    close();
    return FoldRows();
  }

  void AddTo(Swept& swept) {
    for (size_t i = 0; i < swept.devices.size(); ++i) {
      const DeviceOccupancy& device = occupancy_.devices[i];
      DeviceSums& sums = swept.devices[i];
      sums.extent.Cover(device.extent);
      sums.busy_ps += device.busy.length();
      sums.compute_ps += device.computing.length();
      sums.unknown_op_ps += device.computing.length() - device.exposed[0].length();
      sums.collective_ps += device.exchanging.length();
      sums.exposed_collective_ps += device.exchanging.Without(device.computing).length();
    }
    std::ranges::transform(swept.stall_by_node, stall_by_node_, swept.stall_by_node.begin(),
                           std::plus());
    TimeCollectives(swept);
  }

 private:
  // A window may begin within a long step, and there between the kernels of one op.
  void RecallKernels(size_t track, OpSummer& summer) const {
    constexpr int64_t kRecalledPs = 1'000'000'000;
    if (window_.start == kAllTime.start) return;
    analysis_.ForEachOp(
        track, {window_.start - kRecalledPs, window_.start},
        [&](const Span& op, const OpSequence& sequence) { summer.Recall(op, sequence); });
  }

  void FindSegments(const Interval& profile) {
    const auto add = [this](const Interval& time, int32_t step, bool is_pause) {
      if (const Interval part = time.Within(window_); part.start < part.end)
        segments_.push_back({part, step, is_pause});
    };
    const std::vector<Step>& steps = analysis_.steps.steps;
    if (steps.empty()) add(profile, 0, false);
    for (size_t i = analysis_.steps.FirstEndingAfter(window_.start);
         i < steps.size() && steps[i].turn.start < window_.end; ++i) {
      const Step& step = steps[i];
      add({step.turn.start, step.active.start}, step.pause_owner, true);
      add(step.active, static_cast<int32_t>(i), false);
      add({step.active.end, step.turn.end}, static_cast<int32_t>(i), true);
    }
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE void AddRow(const Segment& segment, const HostState& state,
                                           int64_t ps) {
    if (ps <= 0) return;
    if (state != last_state_ || rows_.empty()) [[unlikely]]
      TurnTo(state);
    if (rows_.empty() || rows_.back().step != segment.step || rows_.back().state != last_number_ ||
        rows_.back().is_pause != segment.is_pause)
      rows_.push_back({segment.step, last_number_, segment.is_pause});
    rows_.back().ps += ps;
  }

  ABSL_ATTRIBUTE_NOINLINE void TurnTo(const HostState& state) {
    const auto [known, is_new] = known_states_.try_emplace(state);
    if (is_new) known->second = states_.Number(state);
    last_state_ = state;
    last_number_ = known->second;
  }

  // Each part is a mean over the devices that worked for the step, or over all if none did.
  void BookWork(const Segment& segment) {
    const auto takes_part = [&](size_t device) {
      return !analysis_.steps.steps.empty() &&
             !analysis_.steps.device_extents[device][segment.step].empty();
    };
    absl::InlinedVector<const DeviceOccupancy*, 8> devices;
    for (const bool takes_all : {false, true}) {
      for (size_t i = 0; i < occupancy_.devices.size(); ++i) {
        if (takes_all ? !timeline_.devices[i].helped_device : takes_part(i))
          devices.push_back(&occupancy_.devices[i]);
      }
      if (!devices.empty()) break;
    }
    int64_t left_ps = occupancy_.busy.LengthWithin(segment);
    for (size_t rank = 0; rank < kWorkByRank.size() && left_ps > 0; ++rank) {
      int64_t ps = 0;
      for (const DeviceOccupancy* device : devices)
        ps += device->exposed[rank].LengthWithin(segment);
      ps = std::min(ps / std::ssize(devices), left_ps);
      AddRow(segment, {kWorkByRank[rank]}, ps);
      left_ps -= ps;
    }
    AddRow(segment, {Cause::kOtherDevices}, left_ps);
  }

  PackedRows FoldRows() {
    const auto key = [](const LedgerRow& row) {
      return uint64_t{static_cast<uint32_t>(row.step)} << 32 | uint32_t{row.state} << 1 |
             row.is_pause;
    };
    SortRuns(rows_, [&](const LedgerRow& a, const LedgerRow& b) { return key(a) < key(b); });
    size_t count = 0;
    for (const LedgerRow& row : rows_) {
      if (count > 0 && key(rows_[count - 1]) == key(row)) {
        rows_[count - 1].ps += row.ps;
      } else {
        rows_[count++] = row;
      }
    }
    return PackedRows({rows_.data(), count});
  }

  // Of collectives that run at once on a device, the first to begin has the exposed time.
  void TimeCollectives(Swept& swept) {
    if (collectives_.empty()) return;
    std::ranges::sort(collectives_, {}, [&](const CollectiveSpan& span) {
      return std::tuple(span.start, span.end, timeline_.catalogue.variants[span.variant].op);
    });
    IntervalSet any_computing;  // Any device's work hides a collective that the host runs.
    if (std::ranges::count(collectives_, kHost, &CollectiveSpan::device) > 0) {
      for (const DeviceOccupancy& device : occupancy_.devices)
        any_computing.Unite(device.computing);
    }
    absl::flat_hash_map<std::pair<int, bool>, int64_t> covered_until;
    for (const CollectiveSpan& span : collectives_) {
      int64_t& until =
          covered_until.try_emplace({span.device, span.is_async}, INT64_MIN).first->second;
      const Interval own = {std::max(span.start, until), span.end};
      until = std::max(until, span.end);
      const IntervalSet& computing =
          span.device == kHost ? any_computing : occupancy_.devices[span.device].computing;
      CollectiveSums& sums = swept.collectives[span.variant];
      if (!own.empty())
        (span.is_async ? sums.async_exposed_ps : sums.exposed_ps) +=
            own.length() - computing.LengthWithin(own);
      if (span.is_async) sums.async_ps += span.length();
    }
  }

  const HostAnalysis& analysis_;
  const Timeline& timeline_;
  const Interval window_;
  HostStates& states_;
  Occupancy occupancy_;
  std::vector<CollectiveSpan> collectives_;
  std::vector<Segment> segments_;
  std::vector<LedgerRow> rows_;
  std::vector<int64_t> stall_by_node_;
  absl::flat_hash_map<HostState, uint32_t> known_states_;
  HostState last_state_;
  uint32_t last_number_ = 0;
};

}  // namespace

Swept Sweep(const HostAnalysis& analysis, const StepOpsVisitor& visit_step, HostStates& states,
            WorkerPool& pool) {
  const std::vector<Step>& steps = analysis.steps.steps;
  const std::vector<Interval> windows = CutIntoWindows(analysis.timeline, [&](int64_t time) {
    const size_t step = analysis.steps.FirstEndingAfter(time);
    return step == steps.size() || time < steps[step].turn.start ? time : steps[step].turn.end + 1;
  });
  Interval profile = ExtentOf(analysis.timeline);
  if (profile.empty()) profile = {0, 0};
  Swept swept = {.devices = std::vector<DeviceSums>(analysis.timeline.devices.size()),
                 .ledger = std::vector<PackedRows>(windows.size()),
                 .stall_by_node = std::vector<int64_t>(analysis.code.nodes.size())};
  OpSums sums(analysis, visit_step);
  std::mutex mutex;
  std::vector<OpSummer> summers =
      pool.Accumulate(windows.size(), OpSummer(sums), [&](OpSummer& summer, size_t i) {
        WindowSweeper sweeper(analysis, windows[i], states);
        sweeper.ReadOps(summer);
        swept.ledger[i] = sweeper.Book(profile);
        const std::lock_guard lock(mutex);
        sweeper.AddTo(swept);
      });
  for (OpSummer& summer : summers) summer.Flush();
  sums.Finish();
  swept.variants = std::move(sums.variants);
  return swept;
}

}  // namespace tbforge::profile
