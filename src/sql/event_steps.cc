#include "sql/event_steps.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "analysis/links.h"
#include "analysis/op_runs.h"
#include "analysis/steps.h"
#include "analysis/windows.h"

namespace tbforge::sql {
namespace {

using profile::HostAnalysis;
using profile::kNoStep;
using profile::Span;
using Stretches = std::vector<EventList::Stretch>;

constexpr size_t kListsPerTrack = EventList::kCode + 1;

void AddToStretches(const Span& span, size_t index, int32_t step, Stretches& stretches) {
  if (stretches.empty() || stretches.back().step != step) stretches.push_back({.step = step});
  stretches.back().end = static_cast<uint32_t>(index + 1);
  stretches.back().starts.Cover({span.start, span.start});
}

// Chooses the span of each run that has the op's FLOPs and bytes: its longest kernel. A library's
// product may begin by clearing its workspace.
class CostBearers {
 public:
  void Add(const Span& op, const profile::OpVariant& variant, bool starts_run) {
    bears_cost_.push_back(starts_run);
    if (variant.is_only_one || variant.cost == nullptr) return;
    const Bearer own = {bears_cost_.size() - 1,
                        {!profile::kCopying.Has(variant.cause), op.length()}};
    if (starts_run) by_cost_[variant.cost] = own;
    const auto bearer = by_cost_.find(variant.cost);
    if (bearer == by_cost_.end() || own.rank <= bearer->second.rank) return;
    bears_cost_[std::exchange(bearer->second, own).index] = false;
    bears_cost_.back() = true;
  }

  size_t size() const { return bears_cost_.size(); }
  std::vector<bool> Finish() && { return std::move(bears_cost_); }

 private:
  struct Bearer {
    size_t index = 0;
    std::pair<bool, int64_t> rank;
  };

  std::vector<bool> bears_cost_;
  absl::flat_hash_map<const profile::OpCost*, Bearer> by_cost_;  // That of its latest run.
};

void PlaceOps(const HostAnalysis& analysis, size_t track, EventList& list) {
  const bool counts_runs = analysis.timeline.tracks[track].role != profile::Track::kTails &&
                           analysis.timeline.tracks[track].role != profile::Track::kBeside;
  profile::OpRuns runs;
  CostBearers bearers;
  analysis.ForEachOp(track, profile::kAllTime, [&](const Span& op, profile::OpSequence sequence) {
    const int32_t step = analysis.steps.OfCandidate(sequence.candidate);
    AddToStretches(op, bearers.size(), step, list.stretches);
    bearers.Add(op, analysis.timeline.VariantOf(op),
                counts_runs &&
                    runs.Starts(analysis.timeline.catalogue, op.label, sequence.candidate, step));
  });
  list.bears_cost = std::move(bearers).Finish();
}

int32_t StepOnHost(const profile::Steps& steps, int64_t time) {
  const std::vector<profile::Step>& all = steps.steps;
  if (all.empty()) return kNoStep;
  if (all[0].host.empty()) {
    const size_t step = steps.FirstEndingAfter(time);
    return step < all.size() && all[step].turn.Contains(time) ? static_cast<int32_t>(step)
                                                              : kNoStep;
  }
  if (const int32_t open = steps.OpenAt(time); open != kNoStep) return open;
  const auto next = std::ranges::upper_bound(
      all, time, {}, [](const profile::Step& step) { return step.host.start; });
  return next == all.begin() || next == all.end() ? kNoStep
                                                  : static_cast<int32_t>(next - all.begin());
}

// A device's marks, such as the run of a program, enclose the ops of their step.
void PlaceDeviceMarks(const profile::SpanList& marks, absl::Span<const Interval> extents,
                      Stretches& stretches) {
  size_t step = 0;
  marks.ForEachIn(profile::kAllTime, [&](const Span& mark, size_t index) {
    while (step < extents.size() && (extents[step].empty() || extents[step].end <= mark.start))
      ++step;
    const bool overlaps = step < extents.size() && extents[step].start < mark.end;
    AddToStretches(mark, index, overlaps ? static_cast<int32_t>(step) : kNoStep, stretches);
  });
}

void PlaceByTime(const HostAnalysis& analysis, int device, const profile::SpanList& spans,
                 Stretches& stretches) {
  if (device != profile::kHost && !analysis.steps.steps.empty())
    return PlaceDeviceMarks(spans, analysis.steps.device_extents[device], stretches);
  spans.ForEachIn(profile::kAllTime, [&](const Span& span, size_t index) {
    AddToStretches(span, index, StepOnHost(analysis.steps, span.start), stretches);
  });
}

// A worker thread may launch for one step while the next one's marker is open.
void PlaceLaunches(const HostAnalysis& analysis, WorkerPool& pool, std::vector<EventList>& lists) {
  const profile::Timeline& timeline = analysis.timeline;
  const auto has_launches = [](const profile::Track& track) { return !track.launches.empty(); };
  if (std::ranges::none_of(timeline.tracks, has_launches)) return;
  const profile::Candidates& candidates = analysis.attribution.candidates;
  const profile::Lookback lookback(timeline, candidates);
  const std::vector<Interval> windows = CutIntoWindows(timeline, [](int64_t time) { return time; });
  std::vector<std::vector<Stretches>> found(windows.size(),
                                            std::vector<Stretches>(timeline.tracks.size()));
  pool.ForEach(windows.size(), [&](size_t window) {
    profile::Links links(timeline, candidates, lookback, windows[window]);
    for (size_t track = 0; track < timeline.tracks.size(); ++track) {
      profile::Links::Hint hint;
      timeline.tracks[track].launches.ForEachIn(
          windows[window], [&](const Span& launch, size_t index) {
            if (launch.start < windows[window].start) return;
            const int32_t owner = links.OwnerAt(track, launch.start, hint);
            const int32_t step = owner >= 0 ? analysis.steps.OfCandidate(owner)
                                            : StepOnHost(analysis.steps, launch.start);
            AddToStretches(launch, index, step, found[window][track]);
          });
    }
  });
  for (const std::vector<Stretches>& by_track : found) {
    for (size_t track = 0; track < by_track.size(); ++track) {
      Stretches& all = lists[kListsPerTrack * track + EventList::kLaunches].stretches;
      all.insert(all.end(), by_track[track].begin(), by_track[track].end());
    }
  }
}

}  // namespace

std::vector<EventList> FindStepsOfEvents(const HostAnalysis& analysis, WorkerPool& pool) {
  std::vector<EventList> lists(kListsPerTrack * analysis.timeline.tracks.size());
  pool.ForEach(lists.size(), [&](size_t i) {
    EventList& list = lists[i];
    const profile::Track& track = analysis.timeline.tracks[i / kListsPerTrack];
    list.content = static_cast<EventList::Content>(i % kListsPerTrack);
    if (list.content == EventList::kOps) PlaceOps(analysis, i / kListsPerTrack, list);
    if (list.content == EventList::kMarks)
      PlaceByTime(analysis, track.device, track.marks, list.stretches);
    if (list.content == EventList::kCode)
      PlaceByTime(analysis, track.device, track.code, list.stretches);
  });
  PlaceLaunches(analysis, pool, lists);
  return lists;
}

}  // namespace tbforge::sql
