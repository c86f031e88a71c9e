#include "importers/kineto/annotations.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge::kineto {
namespace {

using profile::Annotation;
using profile::CodeFrame;

Annotation AnnotationOf(const Interval& time, Annotation::Kind kind, absl::string_view name,
                        std::optional<int64_t> number = std::nullopt) {
  Annotation annotation = {time, kind};
  annotation.name = name;
  annotation.number = number;
  return annotation;
}

// The region that runs next is the one that was compiled, and its version counts the earlier ones.
Annotation CompilationAt(const Events& events, absl::Span<const HostEvent> from_there) {
  for (const HostEvent& next : from_there.subspan(1)) {
    const Name& name = events.names[next.name];
    if (next.start < from_there[0].end) continue;
    if (name.role == Role::kCompilation) break;
    if (name.role == Role::kCompiledRegion)
      return AnnotationOf(from_there[0], Annotation::kCompilation,
                          name.text.substr(0, name.text.rfind('/')), name.number);
  }
  return AnnotationOf(from_there[0], Annotation::kCompilation, "");
}

void AddOfThread(const Events& events, const Thread& thread, profile::Track& track) {
  for (size_t i = 0; i < thread.events.size(); ++i) {
    const HostEvent& event = thread.events[i];
    const Name& name = events.names[event.name];
    if (name.role == Role::kMarker)
      track.annotations.push_back(AnnotationOf(event, Annotation::kMarker, name.text, name.number));
    if (name.role == Role::kLoader)
      track.annotations.push_back(AnnotationOf(event, Annotation::kInputWait, name.text));
    if (name.role == Role::kCompilerPhase)
      track.annotations.push_back(AnnotationOf(event, Annotation::kLowering, name.text));
    if (name.role == Role::kCompilation)
      track.annotations.push_back(
          CompilationAt(events, absl::MakeConstSpan(thread.events).subspan(i)));
    if (name.role == Role::kPythonCall || name.role == Role::kUserAnnotation ||
        name.role == Role::kSynchronization)
      track.code.push_back({event, event.name});
  }
  for (const auto& [name, calls] : thread.short_calls)
    track.short_calls.push_back({name, calls.calls, calls.total_ps});
}

// The calls of one optimizer or annotation on one thread.
struct Repetition {
  size_t track = 0;
  const Name* name = nullptr;
  std::vector<Interval> calls;
  int64_t total_ps = 0;
};

// An optimizer's step is preferred, the rarest first. Else it is the annotation with most time.
std::optional<Repetition> FindRepetition(const Events& events) {
  std::optional<Repetition> best;
  const auto rank = [](const Repetition& one) {
    const bool is_optimizer = one.name->role == Role::kOptimizerStep;
    return std::tuple(is_optimizer, is_optimizer ? -std::ssize(one.calls) : one.total_ps,
                      one.calls.back().end);
  };
  size_t track = 0;
  for (const auto& [key, thread] : events.threads) {
    std::map<uint32_t, Repetition> by_name;
    for (const HostEvent& event : thread.events) {
      const Name& name = events.names[event.name];
      if (name.role != Role::kOptimizerStep && name.role != Role::kUserAnnotation) continue;
      Repetition& one = by_name.try_emplace(event.name, Repetition{track, &name}).first->second;
      if (!one.calls.empty() && event.start < one.calls.back().end) continue;
      one.calls.push_back(event);
      one.total_ps += event.length();
    }
    for (auto& [name, one] : by_name) {
      if (one.calls.size() > 1 && (!best || rank(one) > rank(*best))) best = std::move(one);
    }
    ++track;
  }
  return best;
}

// A profiler without a schedule writes no marker. A step then ends with an optimizer's step, or
// is one call of an annotation.
void InferMarkers(const Events& events, profile::Timeline& timeline) {
  const std::optional<Repetition> repetition = FindRepetition(events);
  if (!repetition) return;
  const bool is_optimizer = repetition->name->role == Role::kOptimizerStep;
  timeline.are_markers_inferred = true;
  timeline.markers_are_steps = is_optimizer;
  std::vector<Annotation>& annotations = timeline.tracks[repetition->track].annotations;
  const std::vector<HostEvent>& all =
      std::next(events.threads.begin(), static_cast<ptrdiff_t>(repetition->track))->second.events;
  int64_t start = std::ranges::find_if(all, [&](const HostEvent& event) {
                    return events.names[event.name].role != Role::kPythonCall;
                  })->start;
  int64_t number = 0;
  for (const Interval& call : repetition->calls) {
    const Interval step = is_optimizer ? Interval{std::exchange(start, call.end), call.end} : call;
    annotations.push_back(
        AnnotationOf(step, Annotation::kMarker, repetition->name->text, number++));
  }
  SortOuterFirst(annotations);
}

}  // namespace

void AddAnnotations(const Events& events, profile::Timeline& timeline) {
  for (const Name& name : events.names) {
    timeline.code_frames.push_back(name.role == Role::kPythonCall
                                       ? name.frame
                                       : CodeFrame{name.role == Role::kSynchronization
                                                       ? CodeFrame::kDeviceWait
                                                       : CodeFrame::kAnnotation,
                                                   name.text});
  }
  auto track = timeline.tracks.begin();
  for (const auto& [key, thread] : events.threads) AddOfThread(events, thread, *track++);
  timeline.markers_are_steps = std::ranges::count(events.names, Role::kMarker, &Name::role) > 0;
  if (!timeline.markers_are_steps) InferMarkers(events, timeline);
}

}  // namespace tbforge::kineto
