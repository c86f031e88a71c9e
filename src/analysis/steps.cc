#include "analysis/steps.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "analysis/completeness.h"
#include "analysis/rounds.h"
#include "model/label.h"
#include "model/spans.h"

namespace tbforge::profile {
namespace {

void ChooseMainSteps(const Timeline& timeline, absl::Span<const WorkDone> work, Steps& steps) {
  std::map<absl::string_view, KindOfWork> by_name;
  std::vector<KindOfWork*> by_label(timeline.labels.size());
  for (size_t i = 0; i < steps.steps.size(); ++i) {
    const Step& step = steps.steps[i];
    KindOfWork*& kind = by_label[step.label];
    if (kind == nullptr) kind = &by_name[timeline.labels[step.label].name];
    int64_t longest = step.host.length();
    for (const std::vector<Interval>& extents : steps.device_extents)
      longest = std::max(longest, extents[i].length());
    kind->repeats = kind->weight > 0;
    kind->weight += static_cast<double>(longest);
    kind->trains |= work[i].has_backward_op;
  }
  std::vector<KindOfWork> kinds;
  kinds.reserve(by_name.size());
  for (const auto& [name, kind] : by_name) kinds.push_back(kind);
  if (!kinds.empty())
    steps.main_name = std::next(by_name.begin(), static_cast<ptrdiff_t>(MainOf(kinds)))->first;
  for (const Label& label : timeline.labels)
    steps.is_main_label.push_back(label.name == steps.main_name);
  for (Step& step : steps.steps) {
    if (!steps.is_main_label[step.label]) step.role = pb::StepColumns::OTHER_WORK;
  }
}

// A marker that encloses the devices' work, or that spans the whole round of the loop, is the step.
// Any other timed only the launch, and the step is the longest device's work. On a CPU, the host's
// part in a step is work too.
Interval ActivePart(const Timeline& timeline, const Step& step, const Interval& longest,
                    int64_t end) {
  if (!step.host.empty() &&
      (timeline.labels[step.label].is_whole_step || !timeline.has_accelerator()))
    return {std::min(step.host.start, longest.start), end};
  return longest.empty() || step.host.Contains(longest) ? step.host : longest;
}

void DivideTime(const Timeline& timeline, Steps& steps) {
  int64_t now = INT64_MIN;
  for (size_t i = 0; i < steps.steps.size(); ++i) {
    Step& step = steps.steps[i];
    Interval longest;
    Interval all = step.host;
    for (const std::vector<Interval>& extents : steps.device_extents) {
      all.Cover(extents[i]);
      if (longest.empty() || extents[i].length() > longest.length()) longest = extents[i];
    }
    step.pause_owner = static_cast<int32_t>(i);
    if (all.empty()) all = {now, now};
    const int64_t end = std::max(now, all.end);
    step.active = ActivePart(timeline, step, longest, end);
    step.follows_step = i > 0 && steps.steps[i - 1].is_complete() && now != INT64_MIN;
    // Without a step before, the time for which its work sat in a queue is not its own. So it takes
    // as long as the slower of the host and the devices did.
    const int64_t own_start = timeline.has_accelerator()
                                  ? end - std::max(step.host.length(), longest.length())
                                  : all.start;
    step.turn = {step.follows_step ? now : std::max(now, std::min(own_start, longest.start)), end};
    step.active = step.active.Within(step.turn);
    if (step.active.empty()) step.active = {end, end};
    now = end;
  }
}

void CarryPausesOverValidation(std::vector<Step>& steps) {
  Step* first_other = nullptr;
  for (size_t i = 1; i < steps.size(); ++i) {
    if (!steps[i].is_main() && steps[i - 1].is_main()) first_other = &steps[i];
    if (!steps[i].is_complete()) first_other = nullptr;
    if (steps[i].is_main() && first_other != nullptr)
      std::exchange(first_other, nullptr)->pause_owner = static_cast<int32_t>(i);
  }
}

std::vector<WorkDone> SumWorkOfCalls(const Timeline& timeline, Attribution& attribution,
                                     Steps& steps) {
  std::vector<WorkDone> work(steps.steps.size());
  steps.device_extents.assign(timeline.devices.size(), std::vector<Interval>(steps.steps.size()));
  for (size_t call = 0; call < attribution.work.size(); ++call) {
    const int32_t step = steps.step_of_candidate[call];
    if (step == kNoStep) {
      attribution.stray_device_ops +=
          timeline.has_accelerator() ? attribution.work[call].op_count : 0;
      continue;
    }
    work[step] += attribution.work[call];
    for (size_t device = 0; device < timeline.devices.size(); ++device)
      steps.device_extents[device][step].Cover(attribution.device_extents[device][call]);
  }
  return work;
}

void KeepOfWork(absl::Span<const WorkDone> by_step, Steps& steps) {
  steps.op_extents.reserve(by_step.size());
  for (size_t step = 0; step < by_step.size(); ++step) {
    const WorkDone& work = by_step[step];
    steps.op_extents.push_back(work.ops);
    steps.has_ops |= work.op_count > 0;
    if (!steps.steps[step].is_complete() && work.launches > work.answered_launches)
      steps.unanswered_launches += work.launches - work.answered_launches;
  }
}

}  // namespace

size_t MainOf(absl::Span<const KindOfWork> kinds) {
  constexpr double kChoreShare = 0.1;
  const double heaviest = std::ranges::max(kinds, {}, &KindOfWork::weight).weight;
  return std::ranges::max_element(kinds, {},
                                  [heaviest](const KindOfWork& kind) {
                                    return std::tuple(kind.weight >= kChoreShare * heaviest,
                                                      kind.trains, kind.repeats, kind.weight);
                                  }) -
         kinds.begin();
}

int32_t Steps::OpenAt(int64_t time) const {
  const auto after =
      std::ranges::upper_bound(steps, time, {}, [](const Step& step) { return step.host.start; });
  const bool is_open = after != steps.begin() && std::prev(after)->host.Contains(time);
  return is_open ? static_cast<int32_t>(after - steps.begin() - 1) : kNoStep;
}

size_t Steps::FirstEndingAfter(int64_t time) const {
  return std::ranges::upper_bound(steps, time, {}, [](const Step& step) { return step.turn.end; }) -
         steps.begin();
}

Steps MakeSteps(const Timeline& timeline, Attribution& attribution, const IntervalSet& compiling) {
  const Candidates& candidates = attribution.candidates;
  Steps result = {.origin = attribution.candidates.kind,
                  .step_of_candidate = std::vector<int32_t>(candidates.size(), kNoStep)};
  std::vector<WorkDone> work;
  if (result.origin == Candidates::kCalls) {
    InferRounds(timeline, attribution, compiling, result);
    work = SumWorkOfCalls(timeline, attribution, result);
  } else {
    std::iota(result.step_of_candidate.begin(), result.step_of_candidate.end(), 0);
    result.steps.reserve(candidates.size());
    for (size_t i = 0; i < candidates.size(); ++i)
      result.steps.push_back({.number = NumberOf(candidates.marks[i].link).value_or(i),
                              .label = candidates.marks[i].label,
                              .host = candidates.times[i]});
    result.has_numbers = !candidates.empty() && candidates.marks[0].link != 0;
    work = std::move(attribution.work);
    result.device_extents = std::move(attribution.device_extents);
  }
  attribution.candidates.marks = std::vector<Candidates::Mark>();
  attribution.work = std::vector<WorkDone>();
  attribution.device_extents.clear();

  ChooseMainSteps(timeline, work, result);
  MarkIncompleteSteps(timeline, work, result);
  KeepOfWork(work, result);
  DivideTime(timeline, result);
  CarryPausesOverValidation(result.steps);
  return result;
}

}  // namespace tbforge::profile
