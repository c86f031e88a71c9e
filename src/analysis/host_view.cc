#include "analysis/host_view.h"

#include "absl/base/attributes.h"
#include "analysis/compilations.h"
#include "base/sort_runs.h"
#include "model/label.h"
#include "model/timeline.h"

namespace tbforge::profile {
namespace {

// An instant goes to the first of these. Each may lie within one that comes later: a pause of the
// garbage collector within a compilation, or the wait of an allocator within a launch.
constexpr auto kMostTellingFirst = std::to_array<Cause>(
    {Cause::kGarbageCollection, Cause::kBarrier, Cause::kLoaderStart, Cause::kProducer,
     Cause::kInput, Cause::kRecompilation, Cause::kRetracing, Cause::kFirstCompilation,
     Cause::kAllocator, Cause::kPageableCopy, Cause::kGraphBreak, Cause::kHostOps, Cause::kRead,
     Cause::kWait, Cause::kLaunch, Cause::kCall, Cause::kModelWalk});

// Of these, it matters which function or op it was.
constexpr CauseSet kWithSubject =
    kWaitingForDevices | CauseSet{Cause::kModelWalk, Cause::kPageableCopy};

// On any other thread than the one that runs the steps, these hold nothing up.
constexpr CauseSet kOnlyOnTrainingThread =
    kWaitingForDevices |
    CauseSet{Cause::kCall, Cause::kModelWalk, Cause::kProfiler, Cause::kProducer};

}  // namespace

HostView::HostView(const HostAnalysis& analysis, const Interval& window)
    : analysis_(analysis), window_(window), code_(analysis.code.pieces.In(window)) {
  for (size_t track = 0; track < analysis.timeline.tracks.size(); ++track) AddMarks(track);
  const std::vector<Compiling>& compilings = analysis.compilings;
  auto one = std::ranges::upper_bound(compilings, window.start, {},
                                      [](const Compiling& other) { return other.call.end; });
  for (; one != compilings.end() && one->call.start < window.end; ++one)
    Add(one->cause, {one->call, static_cast<uint32_t>(one - compilings.begin())});
}

void HostView::AddMarks(size_t index) {
  const Track& track = analysis_.timeline.tracks[index];
  const bool trains = index == analysis_.training_thread;
  const auto add = [&](const Span& span, size_t /*index*/) {
    const Label& label = analysis_.timeline.LabelOf(span);
    if (label.cause == Cause::kNone ||
        (!trains && (kOnlyOnTrainingThread.Has(label.cause) || label.kind == Label::kInputStage)))
      return;
    Add(label.cause, {span, kWithSubject.Has(label.cause) ? span.label : HostState::kNoDetail});
  };
  track.code.ForEachIn(window_, add);
  track.marks.ForEachIn(window_, add);
}

void HostView::AddLaunches() {
  for (size_t index = 0; index < analysis_.timeline.tracks.size(); ++index) {
    const Track& track = analysis_.timeline.tracks[index];
    // A thread that runs no ops only listens for the devices, and its waits hold nothing up.
    const bool only_listens = index != analysis_.training_thread && track.ops.empty();
    track.launches.ForEachIn(window_, [&](const Span& call, size_t /*index*/) {
      const Cause cause = analysis_.timeline.LabelOf(call).cause;
      if (cause != Cause::kNone && (!only_listens || cause != Cause::kWait))
        Add(cause, {call, kWithSubject.Has(cause) ? call.label : HostState::kNoDetail});
    });
  }
}

// A layer is made of a sorted run for each track.
std::vector<Span>& HostView::SortedLayer(Cause cause) {
  std::vector<Span>& layer = layers_[static_cast<size_t>(cause)];
  SortRuns(layer, kOuterFirst);
  return layer;
}

IntervalSet HostView::TimeOfCause(Cause cause) {
  IntervalSet time;
  for (const Span& span : SortedLayer(cause)) time.Add(span.Within(window_));
  return time;
}

IntervalSet HostView::Interruptions() {
  return UniteAll({TimeOfCause(Cause::kProfiler), TimeOfCause(Cause::kGarbageCollection),
                   TimeOfCause(Cause::kGraphBreak)});
}

ABSL_ATTRIBUTE_ALWAYS_INLINE inline void HostView::SplitByCode(const Interval& time,
                                                               HostState state, size_t& hint,
                                                               Visit visit) const {
  if (hint < code_.size() && code_[hint].end <= time.start)
    hint = std::ranges::upper_bound(code_.begin() + static_cast<ptrdiff_t>(hint), code_.end(),
                                    time.start, {}, &Interval::end) -
           code_.begin();
  for (int64_t now = time.start; now < time.end;) {
    const bool is_in_piece = hint < code_.size() && code_[hint].start <= now;
    const int64_t until = std::min(time.end, hint == code_.size() ? INT64_MAX
                                             : is_in_piece        ? code_[hint].end
                                                                  : code_[hint].start);
    state.node = is_in_piece ? code_[hint].label : 0;
    visit({std::exchange(now, until), until}, state);
    if (is_in_piece && now == code_[hint].end) ++hint;
  }
}

// Visits what the layer of `cause` covers of `time`, and returns the rest. Where spans of the layer
// overlap, the outer one has the time.
IntervalSet HostView::Take(const IntervalSet& time, Cause cause, Visit visit) {
  const std::vector<Span>& layer = SortedLayer(cause);
  IntervalSet rest = IntervalSet::WithRoomFor(time.parts().size() + layer.size());
  auto span = layer.begin();
  size_t hint = 0;
  for (Interval part : time.parts()) {
    for (; span != layer.end() && span->start < part.end; ++span) {
      if (span->end <= part.start) continue;
      const Interval taken = span->Within(part);
      rest.Add({part.start, taken.start});
      SplitByCode(taken, {cause, span->label}, hint, visit);
      part.start = taken.end;
      if (part.start == part.end) break;
    }
    rest.Add(part);
  }
  return rest;
}

void HostView::Explain(IntervalSet time, const IntervalSet& queued, Visit visit) {
  const auto take = [&](Cause cause) {
    if (!time.empty() && !layers_[static_cast<size_t>(cause)].empty())
      time = Take(time, cause, visit);
  };
  take(Cause::kProfiler);
  if (!queued.empty()) {
    const IntervalSet gaps = time.Intersection(queued);
    for (const Interval& gap : gaps.parts()) visit(gap, {Cause::kKernelGap});
    time = time.Without(queued);
  }
  if (!time.empty()) AddLaunches();
  for (const Cause cause : kMostTellingFirst) take(cause);
  size_t hint = 0;
  for (const Interval& part : time.parts()) SplitByCode(part, {Cause::kCode}, hint, visit);
}

}  // namespace tbforge::profile
