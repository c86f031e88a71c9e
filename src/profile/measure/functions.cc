#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "profile/measure/measure.h"
#include "profile/model/call_mode.h"

namespace tbforge::profile {
namespace {

struct TimedCall {
  const Annotation* event = nullptr;
  int64_t self_ps = 0;

  CallMode mode() const { return event->call_mode; }
  // Calls with equal times are told apart by what they are, never by their place in the file.
  auto order() const {
    return std::tuple(event->start, -event->end, event->name, event->call_mode, event->number);
  }
};

struct ModeSums {
  int64_t calls = 0;
  int64_t self_ps = 0;
  int64_t tracing_count = 0;
};

struct FunctionCalls {
  std::array<ModeSums, static_cast<size_t>(CallMode::kUnknown) + 1> by_mode;
  TimedCall first_graph_call;
};

std::vector<TimedCall> TimeCalls(const Track& track) {
  std::vector<TimedCall> calls;
  for (const Annotation& annotation : track.annotations) {
    if (annotation.kind == Annotation::kTfFunction) calls.push_back({&annotation});
  }
  if (!std::ranges::is_sorted(calls, {}, &TimedCall::order)) {
    std::ranges::sort(calls, {}, &TimedCall::order);
  }
  const auto on_self = [](TimedCall* call, const Interval& time) {
    call->self_ps += time.length();
  };
  SelfTimeSweep<TimedCall*, decltype(on_self)> sweep(on_self);
  for (TimedCall& call : calls) sweep.Add(*call.event, &call);
  sweep.Finish();
  return calls;
}

// A function has to be traced once, or twice within that first call if it creates variables.
bool IsFirstTrace(const TimedCall& call) {
  return call.event != nullptr && IsTraced(call.mode()) && call.event->number.value_or(1) <= 2;
}

}  // namespace

pb::ProfilePartial MeasureFunctions(const Timeline& timeline) {
  pb::ProfilePartial partial;
  std::map<absl::string_view, FunctionCalls> functions;
  for (const Track& track : timeline.tracks) {
    for (const TimedCall& call : TimeCalls(track)) {
      FunctionCalls& function = functions[call.event->name];
      ModeSums& sums = function.by_mode[static_cast<size_t>(call.mode())];
      ++sums.calls;
      sums.self_ps += call.self_ps;
      sums.tracing_count = std::max(sums.tracing_count, call.event->number.value_or(0));
      TimedCall& first = function.first_graph_call;
      if (call.mode() != CallMode::kEager && call.mode() != CallMode::kConcrete &&
          (first.event == nullptr || call.order() < first.order())) {
        first = call;
      }
    }
  }

  for (const auto& [name, function] : functions) {
    for (size_t mode = 0; mode < function.by_mode.size(); ++mode) {
      const ModeSums& sums = function.by_mode[mode];
      if (sums.calls == 0) continue;
      pb::FunctionTotals& totals = *partial.add_functions();
      totals.set_name(std::string(name));
      totals.set_call_mode(static_cast<int32_t>(mode));
      totals.set_calls(sums.calls);
      totals.set_self_ps(sums.self_ps);
      totals.set_tracing_count(sums.tracing_count);
      if (!IsTraced(static_cast<CallMode>(mode))) continue;
      const TimedCall& first = function.first_graph_call;
      const bool has_first_trace =
          IsFirstTrace(first) && first.mode() == static_cast<CallMode>(mode);
      totals.set_retraces(sums.calls - (has_first_trace ? 1 : 0));
      totals.set_retrace_ps(sums.self_ps - (has_first_trace ? first.self_ps : 0));
    }
  }
  return partial;
}

}  // namespace tbforge::profile
