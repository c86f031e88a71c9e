#include "xplane/analysis/analysis.h"

#include <optional>
#include <vector>

#include "base/heap.h"
#include "xplane/analysis/attribution.h"
#include "xplane/analysis/scan.h"

namespace tbforge::xplane {
namespace {

template <typename Filter>
IntervalSet TimeOfAnnotations(const Timeline& timeline, Filter is_wanted) {
  std::vector<Interval> intervals;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& annotation : track.annotations) {
      if (is_wanted(annotation.kind)) intervals.push_back(annotation);
    }
  }
  SortOuterFirst(intervals);
  IntervalSet set;
  for (const Interval& interval : intervals) set.Add(interval);
  return set;
}

// Such as those launched before the profile began, or in a step whose marker was lost.
void CountStrayDeviceOps(const Timeline& timeline, const Attribution& attribution,
                         const Steps& steps, Diagnostics& diagnostics) {
  int64_t strays = 0;
  int64_t placed = 0;
  for (size_t i = 0; i < timeline.tracks.size() && !steps.steps.empty(); ++i) {
    const LineRole role = timeline.tracks[i].role;
    if (role != LineRole::kGpuStream && role != LineRole::kTpuOps) continue;
    for (const Stretch& stretch : attribution.by_track[i]) {
      (steps.OfRoot(stretch.root) == kNoStep ? strays : placed) += stretch.op_count;
    }
  }
  diagnostics.Note(placed > 0 ? "device events outside every step, which count only in the op, "
                                "kernel and device tables"
                              : "device events that no link ties to a step, so step times are the "
                                "host's and may cover only the launch",
                   strays);
}

// The pieces that a stage frees leave holes too small for the tables of the next.
void ReturnHolesIfLarge(const Timeline& timeline) {
  constexpr int64_t kManyEvents = 10'000'000;
  if (timeline.event_count > kManyEvents) ReturnFreeHeap();
}

}  // namespace

Analysis Analyze(Dump& dump, const ReadContext& context, Diagnostics& diagnostics) {
  Analysis result;
  Timeline& timeline = result.timeline;
  timeline = Scan(dump, context, diagnostics);
  ReturnHolesIfLarge(timeline);
  std::optional<Attributor> attributor;
  context.pool.Run(
      {[&] { result.catalogue = CatalogueOps(dump, timeline, context.pool, diagnostics); },
       [&] { attributor.emplace(timeline, context.pool); }});
  const Attribution attribution = attributor->Finish(result.catalogue);
  for (Track& track : timeline.tracks) {
    track.producers = std::vector<Producer>();
    track.consumers = std::vector<Consumer>();
  }
  const IntervalSet compiling = TimeOfAnnotations(timeline, [](Annotation::Kind kind) {
    return kind == Annotation::kCompilation || kind == Annotation::kLowering;
  });
  result.steps = MakeSteps(timeline, attribution, compiling);
  CountStrayDeviceOps(timeline, attribution, result.steps, diagnostics);
  result.times = TimeOps(timeline, result.catalogue, attribution, result.steps, context.pool);
  ReturnHolesIfLarge(timeline);

  // These are no ops, but take part in a step's breakdown.
  Activities& host = result.times.host;
  host[Activity::kCompile].Unite(compiling);
  host[Activity::kHostCompute].Unite(attribution.cpu_runs);
  host[Activity::kInputWait].Unite(TimeOfAnnotations(
      timeline, [](Annotation::Kind kind) { return kind == Annotation::kInputWait; }));
  return result;
}

}  // namespace tbforge::xplane
