#include "xplane/analysis/analysis.h"

#include <vector>

#include "base/status.h"
#include "xplane/analysis/attribution.h"
#include "xplane/analysis/scan.h"

namespace tbforge::xplane {
namespace {

// Waits and compilations are no ops, but take part in a step's breakdown.
void AddAnnotatedActivities(const Timeline& timeline, Activities& host) {
  const auto add = [&](Activity activity, auto is_wanted) {
    std::vector<Interval> intervals;
    for (const Track& track : timeline.tracks) {
      for (const Annotation& annotation : track.annotations) {
        if (is_wanted(annotation.kind)) intervals.push_back(annotation);
      }
    }
    SortOuterFirst(intervals);
    IntervalSet set;
    for (const Interval& interval : intervals) set.Add(interval);
    host[activity].Unite(set);
  };
  add(Activity::kInputWait, [](auto kind) { return kind == Annotation::kInputWait; });
  add(Activity::kCompile,
      [](auto kind) { return kind == Annotation::kCompilation || kind == Annotation::kLowering; });
}

}  // namespace

absl::StatusOr<Analysis> Analyze(Dump& dump, const ReadContext& context, Diagnostics& diagnostics) {
  Analysis result;
  Timeline& timeline = result.timeline;
  ASSIGN_OR_RETURN(timeline, Scan(dump, context, diagnostics));
  result.catalogue = CatalogueOps(dump, timeline, context.pool, diagnostics);
  const Attribution attribution = AttributeOps(timeline, result.catalogue, context.pool);
  for (Track& track : timeline.tracks) {
    track.producers = std::vector<Producer>();
    track.consumers = std::vector<Consumer>();
  }
  result.steps = MakeSteps(timeline, attribution);
  result.times = TimeOps(timeline, result.catalogue, attribution, result.steps, context.pool);
  AddAnnotatedActivities(timeline, result.times.host);
  result.times.host[Activity::kHostCompute].Unite(attribution.cpu_runs);
  return result;
}

}  // namespace tbforge::xplane
