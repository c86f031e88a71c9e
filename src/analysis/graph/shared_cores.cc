#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "analysis/analysis.h"
#include "analysis/compilations.h"
#include "analysis/graph/draft.h"
#include "analysis/steps.h"
#include "base/intervals.h"
#include "base/statistics.h"
#include "model/cause.h"

namespace tbforge::profile {
namespace {

const Compiling* CompilingDuring(const HostAnalysis& analysis, const Interval& time) {
  const auto one = std::ranges::upper_bound(analysis.compilings, time.start, {},
                                            [](const Compiling& other) { return other.call.end; });
  return one != analysis.compilings.end() && one->call.start < time.end ? &*one : nullptr;
}

// A program's first run is slow as well, so its step counts as disturbed from its call on.
const Compiling* RivalOf(const HostAnalysis& analysis, const Interval& time, int32_t step) {
  const Compiling* during = CompilingDuring(analysis, time);
  return during != nullptr ? during : CompilingDuring(analysis, analysis.steps.steps[step].host);
}

// How long a device usually takes for a steady step while nothing compiles. If something always
// does, it is the quickest step, and 0 if there is none.
int64_t UndisturbedPs(const HostAnalysis& analysis, int device) {
  const std::vector<Interval>& extents = analysis.steps.device_extents[device];
  std::vector<int64_t> quiet;
  std::vector<int64_t> disturbed;
  for (int32_t step = 0; step < std::ssize(extents); ++step) {
    if (!analysis.steps.IsSteady(step) || extents[step].empty()) continue;
    (RivalOf(analysis, extents[step], step) == nullptr ? quiet : disturbed)
        .push_back(extents[step].length());
  }
  return quiet.empty() && !disturbed.empty() ? std::ranges::min(disturbed)
                                             : HighMedian(std::move(quiet));
}

// Hands whole nodes over, evenly spread, until they make up `lost_ps`.
void ChargeToCompiler(const HostAnalysis& analysis, absl::Span<DraftNode> nodes, int64_t lost_ps) {
  const auto rival_of = [&](const DraftNode& node) {
    const Compiling* rival = RivalOf(analysis, node, node.step);
    // What is spent once is no saving in each step.
    const bool recurs = rival != nullptr && analysis.steps.IsSteady(rival->step);
    return recurs && kComputing.Has(node.state.cause) ? rival : nullptr;
  };
  double disturbed_ps = 0;
  for (const DraftNode& node : nodes)
    disturbed_ps += rival_of(node) == nullptr ? 0 : static_cast<double>(node.work_ps);
  if (disturbed_ps <= 0) return;
  const double share = std::min(static_cast<double>(lost_ps) / disturbed_ps, 1.0);
  double owed_ps = 0;
  for (DraftNode& node : nodes) {
    const Compiling* rival = rival_of(node);
    if (rival == nullptr) continue;
    const auto work_ps = static_cast<double>(node.work_ps);
    owed_ps += share * work_ps;
    if (owed_ps < work_ps / 2) continue;
    owed_ps -= work_ps;
    node.state = {rival->cause, static_cast<uint32_t>(rival - analysis.compilings.data())};
    node.op = DraftNode::kNoOp;
  }
}

}  // namespace

void ChargeForSharedCores(const HostAnalysis& analysis, Draft& draft) {
  if (analysis.timeline.has_accelerator() || CompilingDuring(analysis, draft.time) == nullptr)
    return;
  for (Lane& lane : draft.lanes) {
    const int64_t usual_ps = lane.device == kHost ? 0 : UndisturbedPs(analysis, lane.device);
    for (absl::Span<DraftNode> rest = absl::MakeSpan(lane.nodes); usual_ps > 0 && !rest.empty();) {
      const int32_t step = rest[0].step;
      const size_t count =
          std::ranges::find_if(rest, [step](const DraftNode& node) { return node.step != step; }) -
          rest.begin();
      if (analysis.steps.IsSteady(step))
        ChargeToCompiler(analysis, rest.first(count),
                         rest[count - 1].end - rest[0].start - usual_ps);
      rest.remove_prefix(count);
    }
  }
}

}  // namespace tbforge::profile
