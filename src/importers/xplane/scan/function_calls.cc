#include "importers/xplane/scan/function_calls.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "model/cause.h"
#include "model/label.h"
#include "model/spans.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::xplane {
namespace {

class FunctionBook {
 public:
  explicit FunctionBook(Timeline& timeline) : timeline_(timeline) {}

  // Calls must come in order of time. `graph` is the first that it ran.
  void Add(const FunctionCall& call, int64_t self_ps, absl::string_view graph,
           std::vector<Span>& marks) {
    Function& function = functions_[call.name];
    marks.push_back({call, LabelOf(Label::kCall, call.name, InstanceOf(call, graph, function))});
    pb::FunctionTotals& totals = function.by_mode[call.mode];
    totals.set_calls(totals.calls() + 1);
    totals.set_self_ps(totals.self_ps() + self_ps);
    totals.set_tracing_count(std::max<int64_t>(totals.tracing_count(), call.tracing_count));
    if (call.mode == CallMode::kEager || call.mode == CallMode::kConcrete) return;

    const bool has_run = std::exchange(function.has_run, true);
    if (!IsTraced(call.mode)) return;
    // A function has to be traced once, or twice within that first call if it creates variables.
    if (has_run || call.tracing_count > 2) {
      totals.set_retraces(totals.retraces() + 1);
      totals.set_retrace_ps(totals.retrace_ps() + self_ps);
    }
    // Two functions may share a name, but a third that is new was made in the loop.
    const bool is_new = call.tracing_count <= (has_run ? 1 : 2) && function.first_traces++ < 2;
    marks.push_back({call, LabelOf(Label::kTracing, call.name, 0), LinkOfNumber(is_new ? 0 : 1)});
  }

  void Finish() {
    for (auto& [name, function] : functions_) {
      for (auto& [mode, totals] : function.by_mode) {
        totals.set_name(std::string(name));
        totals.set_call_mode(static_cast<int32_t>(mode));
        timeline_.functions.push_back(std::move(totals));
      }
    }
  }

 private:
  struct Function {
    std::map<CallMode, pb::FunctionTotals> by_mode;
    bool has_run = false;
    int64_t first_traces = 0;
    // Of the latest function with this name.
    int32_t instance = -1;
    int32_t tracing_count = 0;
    int32_t graphs = 0;
  };

  // Keras 3 gives its training and validation functions one name. They differ in the graphs that
  // they run: a function has no more graphs than traces, and its tracing count never falls.
  int32_t InstanceOf(const FunctionCall& call, absl::string_view graph, Function& latest) {
    if (call.tracing_count == 0 || graph.empty()) return 0;
    const auto [known, is_new] = instance_by_graph_.try_emplace(graph);
    if (!is_new) return known->second;
    const bool is_same = latest.instance >= 0 &&
                         (IsTraced(call.mode) || (call.tracing_count == latest.tracing_count &&
                                                  latest.graphs < call.tracing_count));
    latest.tracing_count = call.tracing_count;
    latest.graphs = is_same ? latest.graphs + 1 : 1;
    return known->second = latest.instance += is_same ? 0 : 1;
  }

  uint32_t LabelOf(Label::Kind kind, absl::string_view name, int32_t instance) {
    const auto [entry, is_new] =
        labels_.try_emplace({.kind = kind,
                             .cause = kind == Label::kCall ? Cause::kCall : Cause::kNone,
                             .name = name,
                             .level = instance},
                            timeline_.labels.size());
    if (is_new) timeline_.labels.push_back(entry->first);
    return entry->second;
  }

  Timeline& timeline_;
  std::map<absl::string_view, Function> functions_;
  absl::flat_hash_map<absl::string_view, int32_t> instance_by_graph_;
  absl::flat_hash_map<Label, uint32_t> labels_;
};

// Calls with equal times are told apart by what they are, never by their place in the file.
auto OrderOf(const FunctionCall& call) {
  return std::tuple(call.start, -call.end, call.is_graph, call.name, call.mode, call.tracing_count);
}

}  // namespace

void AddFunctionCalls(std::vector<std::vector<FunctionCall>> by_track, Timeline& timeline) {
  struct Placed {
    const FunctionCall* call;
    uint32_t track;
    bool runs_graph;  // The event after it is that graph.
    int64_t self_ps = 0;
  };
  std::vector<Placed> all;
  all.reserve(std::transform_reduce(by_track.begin(), by_track.end(), size_t{0}, std::plus(),
                                    std::ranges::size));
  for (uint32_t track = 0; track < by_track.size(); ++track) {
    std::vector<FunctionCall>& calls = by_track[track];
    if (!std::ranges::is_sorted(calls, {}, OrderOf)) std::ranges::sort(calls, {}, OrderOf);
    const auto on_self = [&all](size_t call, const Interval& time) {
      all[call].self_ps += time.length();
    };
    SelfTimeSweep<size_t, decltype(on_self)> sweep(on_self);
    for (auto call = calls.begin(); call != calls.end(); ++call) {
      if (call->is_graph) continue;
      all.push_back({&*call, track,
                     call + 1 != calls.end() && call[1].is_graph && call[1].start < call->end});
      sweep.Add(*call, all.size() - 1);
    }
    sweep.Finish();
  }
  const auto order = [](const Placed& one) { return OrderOf(*one.call); };
  if (!std::ranges::is_sorted(all, {}, order)) std::ranges::stable_sort(all, {}, order);

  FunctionBook book(timeline);
  std::vector<std::vector<Span>> marks(by_track.size());
  for (size_t track = 0; track < marks.size(); ++track)
    marks[track].reserve(by_track[track].size());
  for (const Placed& one : all)
    book.Add(*one.call, one.self_ps, one.runs_graph ? one.call[1].name : "", marks[one.track]);
  book.Finish();
  all = std::vector<Placed>();
  by_track.clear();
  for (size_t track = 0; track < marks.size(); ++track)
    timeline.tracks[track].marks.Add(std::move(marks[track]));
}

}  // namespace tbforge::xplane
