#include "xplane/cost_graph/python_calls.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "xplane/analysis/intervals.h"
#include "xplane/cost_graph/cost_graph.h"
#include "xplane/dump/event.h"

namespace tbforge::xplane {
namespace {

struct PythonCall : Interval {
  const EventType* type = nullptr;
};

bool IsPythonCall(const EventType& type) { return absl::StartsWith(type.name, "$"); }

// "$train.py:12 step", or "$builtins len" for a function written in C.
query::Frame FrameOfCall(absl::string_view name) {
  name.remove_prefix(1);
  const size_t space = name.rfind(' ');
  query::Frame frame = {.file = name.substr(0, space)};
  if (space != name.npos) frame.function = name.substr(space + 1);
  const size_t colon = frame.file.rfind(':');
  if (int64_t line = 0;
      colon != name.npos && absl::SimpleAtoi(frame.file.substr(colon + 1), &line)) {
    frame.file = frame.file.substr(0, colon);
    frame.line = frame.function_line = line;
  }
  return frame;
}

// Damaged events are left for the scan to report.
std::vector<PythonCall> PythonCallsOn(const Plane& plane, const Line& line) {
  std::vector<PythonCall> calls;
  WireCursor cursor(line.message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag != kLineEventTag) continue;
    const EventType& type = plane.event_types.Find(PeekTypeId(field.bytes()));
    Event event;
    if (IsPythonCall(type) && ReadEvent(field.bytes(), event, [](auto) { return true; })) {
      const int64_t start = ClampTime(line.origin_ps + ClampTime(event.offset_ps));
      calls.push_back({{start, start + ClampDuration(event.duration_ps)}, &type});
    }
  }
  SortOuterFirst(calls);
  return calls;
}

absl::StatusOr<query::NodeId> NodeOfStack(query::StackId stack, CallNodes& nodes,
                                          query::CostGraph& graph) {
  if (const auto known = nodes.find(stack); known != nodes.end()) return known->second;
  const query::Frame frame = graph.frame(stack);
  ASSIGN_OR_RETURN(const query::NodeId id,
                   graph.AddDistinct(absl::StrCat(frame.file, " ", frame.function), "python"));
  query::Node& node = graph.node(id);
  node.stack = stack;
  node.device = "cpu";
  node.is_op = false;
  return nodes[stack] = id;
}

absl::Status AddThreadCalls(const std::vector<PythonCall>& calls, const Steps& steps,
                            CallNodes& nodes, query::CostGraph& graph) {
  const auto cost_at = [&](query::NodeId id, int64_t time) -> query::Cost& {
    const int32_t step = steps.OpenAt(time);
    return graph.node(id).InStep(step == kNoStep ? kOutsideSteps : steps.steps[step].number);
  };
  const auto on_self = [&](query::NodeId id, const Interval& time) {
    cost_at(id, time.start + time.length() / 2).AddTime(query::kCpuMicros, time.length());
  };
  SelfTimeSweep<query::NodeId, decltype(on_self)> sweep(on_self);
  std::vector<std::pair<int64_t, query::StackId>> open;  // Each with its end.
  for (const PythonCall& call : calls) {
    while (!open.empty() && open.back().first <= call.start) open.pop_back();
    query::Frame frame = FrameOfCall(call.type->name);
    if (!open.empty()) frame.caller = open.back().second;
    open.emplace_back(call.end, graph.Push(frame));
    ASSIGN_OR_RETURN(const query::NodeId id, NodeOfStack(open.back().second, nodes, graph));
    cost_at(id, call.start).Add(query::kOccurrence, 1);
    sweep.Add(call, id);
  }
  sweep.Finish();
  return absl::OkStatus();
}

}  // namespace

absl::Status AddPythonCalls(const Dump& dump, const Steps& steps, CallNodes& nodes,
                            query::CostGraph& graph) {
  for (const Plane& plane : dump.space().planes) {
    if (std::ranges::none_of(plane.event_types.entries(), IsPythonCall)) continue;
    for (const Line& line : plane.lines) {
      RETURN_IF_ERROR(AddThreadCalls(PythonCallsOn(plane, line), steps, nodes, graph));
      dump.Release(line.message);
    }
  }
  return absl::OkStatus();
}

}  // namespace tbforge::xplane
