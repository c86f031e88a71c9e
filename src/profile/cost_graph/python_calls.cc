#include "profile/cost_graph/python_calls.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "analysis/steps.h"
#include "base/intervals.h"
#include "base/status.h"
#include "cost_graph/cost.h"
#include "frameworks/framework.h"
#include "model/ops.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "profile/cost_graph/builder.h"
#include "proto/op_store.pb.h"
#include "store/columns.h"
#include "store/texts.h"

namespace tbforge::profile {
namespace {

absl::StatusOr<cost_graph::NodeId> NodeOfStack(cost_graph::StackId stack, CallNodes& nodes,
                                               cost_graph::CostGraph& graph) {
  if (const auto known = nodes.find(stack); known != nodes.end()) return known->second;
  const cost_graph::Frame frame = graph.frame(stack);
  ASSIGN_OR_RETURN(const cost_graph::NodeId id,
                   graph.AddDistinct(absl::StrCat(frame.file, " ", frame.function), "python"));
  cost_graph::Node& node = graph.node(id);
  node.stack = stack;
  node.device = "cpu";
  node.is_op = false;
  return nodes[stack] = id;
}

cost_graph::Cost& CostAt(cost_graph::NodeId id, int64_t time, const Steps& steps,
                         cost_graph::CostGraph& graph) {
  const int32_t step = steps.OpenAt(time);
  return graph.node(id).InStep(step == kNoStep ? kOutsideSteps : steps.steps[step].number);
}

// A stack is numbered after its callers.
cost_graph::StackId CommonCaller(cost_graph::StackId a, cost_graph::StackId b,
                                 const cost_graph::CostGraph& graph) {
  while (a != b) {
    cost_graph::StackId& later = a > b ? a : b;
    later = graph.frame(later).caller;
  }
  return a;
}

// Finds the call that asked for each kernel.
class KernelCallers {
 public:
  explicit KernelCallers(const Timeline& timeline) : timeline_(timeline) {}

  // `pieces` says which call was the innermost when, in order. Threads come in that of their
  // tracks.
  void AddThread(absl::Span<const Span> pieces) {
    if (thread_ == timeline_.tracks.size()) return;
    timeline_.tracks[thread_++].launches.ForEach([&](const Span& launch) {
      const auto piece = std::ranges::upper_bound(pieces, launch.start, {}, &Span::end);
      const bool is_in_call = piece != pieces.end() && piece->start <= launch.start;
      if (launch.link != 0)
        launches_[launch.link] = {launch.start, is_in_call
                                                    ? static_cast<cost_graph::NodeId>(piece->label)
                                                    : cost_graph::kNoNode};
    });
  }

  // The backward pass runs on a thread without Python. Its kernels go to the innermost call around
  // all forward ones of the same layer and line.
  absl::Status Charge(const Steps& steps, CallNodes& nodes, cost_graph::CostGraph& graph) const {
    absl::flat_hash_map<Place, cost_graph::StackId> forward_callers;
    ForEachKernel([&](const Span& /*kernel*/, const Launch& launch, Place place, bool is_backward) {
      if (is_backward || launch.caller == cost_graph::kNoNode || place.second == 0) return;
      const cost_graph::StackId stack = graph.node(launch.caller).stack;
      cost_graph::StackId& common = forward_callers.try_emplace(place, stack).first->second;
      common = CommonCaller(common, stack, graph);
    });
    absl::StatusOr<cost_graph::NodeId> nowhere = cost_graph::kNoNode;
    ForEachKernel([&](const Span& kernel, const Launch& launch, Place place, bool is_backward) {
      cost_graph::NodeId caller = launch.caller;
      if (const auto forward = forward_callers.find(place); is_backward &&
                                                            forward != forward_callers.end() &&
                                                            forward->second != cost_graph::kNoStack)
        caller = nodes.at(forward->second);
      if (caller == cost_graph::kNoNode) {
        nowhere = NodeOfStack(
            graph.Push({.file = "unknown", .function = "kernels without a Python caller"}), nodes,
            graph);
        if (!nowhere.ok()) return;
        caller = *nowhere;
      }
      CostAt(caller, launch.start, steps, graph)
          .AddTime(cost_graph::kAcceleratorMicros, kernel.length());
    });
    return nowhere.status();
  }

 private:
  struct Launch {
    int64_t start = 0;
    cost_graph::NodeId caller = cost_graph::kNoNode;
  };
  using Place = std::pair<store::TextId, store::TextId>;  // An op's module and location.

  void ForEachKernel(
      absl::FunctionRef<void(const Span&, const Launch&, Place, bool is_backward)> visit) const {
    const pb::OpColumns& ops = timeline_.catalogue.ops();
    for (const Track& track : timeline_.tracks) {
      if (track.device == kHost) continue;
      track.ops.ForEach([&](const Span& kernel) {
        const OpVariant& variant = timeline_.VariantOf(kernel);
        const auto launch = launches_.find(kernel.link);
        if (launch == launches_.end() || variant.is_compiling) return;
        visit(kernel, launch->second,
              {store::At(ops.module(), variant.op), store::At(ops.location(), variant.op)},
              (store::At(ops.flags(), variant.op) & pb::OpColumns::IS_BACKWARD) != 0);
      });
    }
  }

  const Timeline& timeline_;
  size_t thread_ = 0;
  absl::flat_hash_map<uint64_t, Launch> launches_;  // By key.
};

// Returns the pieces of time in which each call was the innermost, with its node as their label.
absl::StatusOr<std::vector<Span>> AddThreadCalls(absl::Span<const PythonCall> calls,
                                                 const Steps& steps, CallNodes& nodes,
                                                 cost_graph::CostGraph& graph) {
  std::vector<Span> pieces;
  const auto on_self = [&](cost_graph::NodeId id, const Interval& time) {
    CostAt(id, time.start + time.length() / 2, steps, graph)
        .AddTime(cost_graph::kCpuMicros, time.length());
    pieces.push_back({time, static_cast<uint32_t>(id)});
  };
  SelfTimeSweep<cost_graph::NodeId, decltype(on_self)> sweep(on_self);
  std::vector<std::pair<int64_t, cost_graph::StackId>> open;  // Each with its end.
  for (const PythonCall& call : calls) {
    while (!open.empty() && open.back().first <= call.start) open.pop_back();
    cost_graph::Frame frame = {.file = call.file,
                               .function = call.function,
                               .line = call.line,
                               .function_line = call.line};
    if (!open.empty()) frame.caller = open.back().second;
    open.emplace_back(call.end, graph.Push(frame));
    ASSIGN_OR_RETURN(const cost_graph::NodeId id, NodeOfStack(open.back().second, nodes, graph));
    CostAt(id, call.start, steps, graph).Add(cost_graph::kOccurrence, 1);
    sweep.Add(call, id);
  }
  sweep.Finish();
  return pieces;
}

}  // namespace

absl::Status AddPythonCalls(const Timeline& timeline, const Steps& steps, CallNodes& nodes,
                            cost_graph::CostGraph& graph) {
  const bool launches_kernels =
      TraitsOf(static_cast<Framework>(timeline.host.framework())).calls_each_op;
  KernelCallers callers(timeline);
  RETURN_IF_ERROR(
      timeline.source->ForEachPythonThread([&](absl::Span<const PythonCall> calls) -> absl::Status {
        ASSIGN_OR_RETURN(const std::vector<Span> pieces,
                         AddThreadCalls(calls, steps, nodes, graph));
        if (launches_kernels) callers.AddThread(pieces);
        return absl::OkStatus();
      }));
  return launches_kernels && !nodes.empty() ? callers.Charge(steps, nodes, graph)
                                            : absl::OkStatus();
}

}  // namespace tbforge::profile
