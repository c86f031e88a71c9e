#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "profile/analysis/step_candidates.h"
#include "profile/measure/measure.h"
#include "profile/model/call_mode.h"

namespace tbforge::profile {
namespace {

// All that was lowered and compiled for one call, or one compilation outside every call.
struct Work {
  const Annotation* call = nullptr;
  absl::string_view module;                     // Where the compiler names it.
  std::optional<int64_t> earlier_compilations;  // Where it says how many there were.
  IntervalSet time;
  bool has_compiled = false;  // Else the program came from a cache, or was only traced.
};

bool IsCompiling(const Annotation& event) {
  return event.kind == Annotation::kCompilation || event.kind == Annotation::kLowering;
}

// Compilers run on threads of their own, so events are matched to calls by time alone.
std::vector<const Annotation*> CallsAndCompilations(const Timeline& timeline) {
  std::vector<const Annotation*> events;
  bool has_compilation = false;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& event : track.annotations) {
      if (IsCall(event) || IsCompiling(event)) events.push_back(&event);
      has_compilation |= event.kind == Annotation::kCompilation;
    }
  }
  if (!has_compilation) return {};
  std::ranges::stable_sort(events, kOuterFirst,
                           [](const Annotation* event) -> auto& { return *event; });
  return events;
}

std::vector<Work> GatherWork(const Timeline& timeline) {
  std::vector<Work> works;
  absl::flat_hash_map<const Annotation*, size_t> work_by_call;
  std::vector<const Annotation*> open_calls;
  for (const Annotation* event : CallsAndCompilations(timeline)) {
    while (!open_calls.empty() && open_calls.back()->end <= event->start) open_calls.pop_back();
    if (IsCall(*event)) {
      open_calls.push_back(event);
      continue;
    }
    size_t index = works.size();
    if (!open_calls.empty()) {
      index = work_by_call.try_emplace(open_calls.back(), index).first->second;
    } else if (!works.empty() && event->start < works.back().time.extent().end) {
      index = works.size() - 1;
    }
    if (index == works.size()) works.push_back({open_calls.empty() ? nullptr : open_calls.back()});
    Work& work = works[index];
    work.time.Add(*event);
    if (event->kind != Annotation::kCompilation) continue;
    work.has_compiled = true;
    if (event->number) work.earlier_compilations = event->number;
    if (work.module.empty()) work.module = event->name;
  }
  std::erase_if(works, [](const Work& work) { return !work.has_compiled || work.time.empty(); });
  return works;
}

}  // namespace

pb::HostProfile MeasureCompilations(const HostAnalysis& analysis) {
  pb::HostProfile host;
  const std::vector<Work> works = GatherWork(analysis.timeline);
  if (works.empty()) return host;
  absl::flat_hash_map<absl::string_view, int64_t> end_of_first_call;
  for (const Call& call : FindTopLevelCalls(analysis.timeline)) {
    end_of_first_call.try_emplace(call.annotation->name, call.annotation->end);
  }
  for (const Work& work : works) {
    const int64_t start = work.time.extent().start;
    pb::Compilation& compilation = *host.add_compilations();
    compilation.set_function(std::string(work.call != nullptr ? work.call->name : work.module));
    compilation.set_start_ps(start);
    compilation.set_duration_ps(work.time.length());
    if (const int32_t step = analysis.steps.OpenAt(start); step != kNoStep) {
      compilation.set_step(analysis.steps.steps[step].number);
    }
    const auto first = end_of_first_call.find(compilation.function());
    // A tf.function on its first trace is new, even if another of its name has run.
    const bool is_new =
        work.call != nullptr && work.call->number == 1 && IsTraced(work.call->call_mode);
    compilation.set_is_repeat(work.earlier_compilations
                                  ? work.earlier_compilations > 0
                                  : !is_new && first != end_of_first_call.end() &&
                                        first->second <= start);
  }
  return host;
}

}  // namespace tbforge::profile
