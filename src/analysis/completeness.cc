#include "analysis/completeness.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "base/statistics.h"
#include "model/label.h"
#include "model/spans.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {
namespace {

// Steps of one name do the same work, and each launch has its kernel. A step with less than this
// share of either lacks some. The slack is for launches that a library records into a graph, and
// for work that only some steps do.
constexpr double kWholeShare = 0.9;

bool IsShort(int64_t count, int64_t expected) {
  return static_cast<double>(count) < kWholeShare * static_cast<double>(expected);
}

void Cut(Step& step) { step.role = pb::StepColumns::INCOMPLETE; }

Interval DeviceWorkOf(const Steps& steps, size_t step) {
  Interval all;
  for (const std::vector<Interval>& extents : steps.device_extents) all.Cover(extents[step]);
  return all;
}

bool StartsWork(const Timeline& timeline, const Step& step, const WorkDone& work) {
  bool starts = work.launches > 0;
  timeline.ForEachHostMark(step.host, [&](const Span& mark, size_t /*track*/) {
    starts |= IsCall(timeline.LabelOf(mark)) || timeline.LabelOf(mark).kind == Label::kProgramRun;
  });
  return starts;
}

// The steps after the last op that the devices recorded. One of them may have been on its way when
// the profiler stopped, but two show that it had stopped listening.
void MarkUnanswered(const Timeline& timeline, absl::Span<const WorkDone> work,
                    absl::Span<const uint32_t> later, const Interval& last_work, Steps& steps) {
  int unanswered = 0;
  for (const size_t index : later) {
    Step& step = steps.steps[index];
    Cut(step);
    if (unanswered < 2 && step.host.start > last_work.end &&
        StartsWork(timeline, step, work[index]))
      ++unanswered;
  }
  if (unanswered == 2 && timeline.has_accelerator()) steps.is_truncated = true;
}

// Holds the steps of one name against each other.
void MarkAmong(const Timeline& timeline, absl::Span<const WorkDone> work,
               const std::vector<uint32_t>& alike, Steps& result) {
  std::vector<Step>& steps = result.steps;
  std::vector<uint32_t> worked;
  std::vector<int64_t> counts;
  counts.reserve(alike.size());
  for (const size_t step : alike) {
    if (work[step].op_count == 0) continue;
    worked.push_back(step);
    counts.push_back(work[step].op_count);
  }
  if (worked.empty()) return;
  const size_t last = worked.back();
  const Interval last_work = DeviceWorkOf(result, last);
  MarkUnanswered(
      timeline, work,
      absl::MakeConstSpan(alike).subspan(std::ranges::upper_bound(alike, last) - alike.begin()),
      last_work, result);

  const auto fewest = [&](size_t begin, size_t end) {
    return *std::min_element(counts.data() + begin, counts.data() + end);
  };
  if (result.is_truncated || last != alike.back()) {
    if (counts.size() > 1 ? counts.back() < fewest(0, counts.size() - 1) : result.is_truncated)
      Cut(steps[last]);
  } else if (counts.size() > 2 && !steps[last].host.Contains(last_work) &&
             IsShort(counts.back(), fewest(0, counts.size() - 1))) {
    Cut(steps[last]);
  }
  // A step that was found on a device may have begun before the profile did.
  if (counts.size() > 3 && steps[worked[0]].host.empty() &&
      IsShort(counts[0], fewest(1, counts.size() - 1)))
    Cut(steps[worked[0]]);
  if (!result.is_truncated) return;
  const int64_t usual = HighMedian(std::move(counts));
  for (const size_t step : alike) {
    if (IsShort(work[step].op_count, usual)) Cut(steps[step]);
  }
}

// Launches without kernels. They are a loss, and no cut, if the devices were heard from after them.
void MarkLostKernels(absl::Span<const WorkDone> by_step, Steps& steps) {
  constexpr uint32_t kFewestLost = 2;  // A single launch may have had nothing to do.
  bool is_heard_later = false;
  for (size_t i = steps.steps.size(); i-- > 0;) {
    const WorkDone& work = by_step[i];
    if (IsShort(work.answered_launches, work.launches) &&
        work.launches - work.answered_launches >= kFewestLost) {
      Cut(steps.steps[i]);
      steps.is_truncated |= is_heard_later;
    }
    is_heard_later |= work.op_count > 0;
  }
}

// A loop that marks whole steps opens one more marker just before the profiler stops.
void MarkStub(const Timeline& timeline, absl::Span<const WorkDone> work, std::vector<Step>& steps) {
  constexpr int64_t kStubsInStep = 20;
  constexpr int64_t kLongestStubPs = 2'000'000'000;
  if (steps.size() < 2 || !timeline.labels[steps.back().label].is_whole_step ||
      steps.back().host.empty())
    return;
  if (steps.back().host.length() <
          std::min(steps[steps.size() - 2].host.length() / kStubsInStep, kLongestStubPs) &&
      work.back().op_count == 0)
    Cut(steps.back());
}

}  // namespace

void MarkIncompleteSteps(const Timeline& timeline, absl::Span<const WorkDone> work, Steps& steps) {
  steps.is_truncated = timeline.host.is_truncated();
  std::map<absl::string_view, std::vector<uint32_t>> by_name;
  for (size_t i = 0; i < steps.steps.size(); ++i)
    by_name[timeline.labels[steps.steps[i].label].name].push_back(i);
  for (const auto& [name, alike] : by_name) MarkAmong(timeline, work, alike, steps);
  if (timeline.has_accelerator()) MarkLostKernels(work, steps);
  MarkStub(timeline, work, steps.steps);
  if (!steps.is_truncated || !(timeline.has_accelerator() || timeline.host.has_untraced_gpu()))
    return;
  for (size_t i = 0; i < steps.steps.size(); ++i) {
    if (work[i].op_count == 0) Cut(steps.steps[i]);
  }
}

}  // namespace tbforge::profile
