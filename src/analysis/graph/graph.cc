#include "analysis/graph/graph.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "analysis/graph/draft.h"
#include "analysis/graph/sample.h"
#include "analysis/host_view.h"
#include "analysis/links.h"
#include "analysis/steps.h"
#include "analysis/user_code.h"
#include "base/content.h"
#include "base/intervals.h"
#include "model/cause.h"
#include "model/label.h"
#include "model/ops.h"

namespace tbforge::profile {
namespace {

Draft StartDraft(const std::vector<Step>& steps, const StepRun& run, size_t ops_in_node) {
  const Step& first = steps[run.first];
  Draft draft = {run,
                 {std::min(first.turn.start, first.host.start), steps[run.end - 1].turn.end},
                 ops_in_node};
  // The host's round begins where its part in the step before ended.
  const bool follows_host = first.follows_step && !steps[run.first - 1].host.empty();
  if (follows_host) draft.time.start = std::min(draft.time.start, steps[run.first - 1].host.end);
  draft.host_ends.push_back(follows_host ? steps[run.first - 1].host.end : kNoTime);
  for (size_t step = run.first; step < run.end; ++step)
    draft.host_ends.push_back(std::max(steps[step].host.end, draft.host_ends.back()));
  return draft;
}

class GraphWriter {
 public:
  GraphWriter(const HostAnalysis& analysis, const Draft& draft, HostStates& states)
      : analysis_(analysis), draft_(draft), states_(states) {
    for (const Lane& lane : draft.lanes)
      first_nodes_.push_back(first_nodes_.back() + lane.nodes.size());
  }

  pb::StepGraph Write() && {
    graph_.set_first_step(draft_.steps.first);
    graph_.set_start_ps(draft_.time.start);
    WriteNodes();
    WriteEdges();
    WriteEnds();
    WriteExchanges();
    return std::move(graph_);
  }

 private:
  static int64_t Ns(int64_t ps) { return (ps + (ps < 0 ? -500 : 500)) / 1000; }
  uint32_t NumberOf(NodeRef ref) const { return first_nodes_[ref.lane] + ref.index; }
  // From 0 for the step before the run. Earlier steps, and ops of none, have no place.
  std::optional<uint32_t> PlaceOf(int32_t step) const {
    const int64_t place = step + 1 - static_cast<int64_t>(draft_.steps.first);
    return step != kNoStep && place >= 0 && place < std::ssize(draft_.host_ends)
               ? std::optional(place)
               : std::nullopt;
  }

  void WriteNodes() {
    absl::flat_hash_map<HostState, uint32_t> known;
    int64_t last_end_ns = 0;
    for (const Lane& lane : draft_.lanes) {
      graph_.add_lane_size(lane.nodes.size());
      graph_.add_lane_device(lane.device);
      for (const DraftNode& node : lane.nodes) {
        const HostState state =
            kStalling.Has(node.state.cause) ? node.state : HostState{node.state.cause};
        const auto [number, is_new] = known.try_emplace(state);
        if (is_new) number->second = states_.Number(state);
        graph_.add_cause(number->second);
        graph_.add_op(node.op);
        graph_.add_code(node.state.node);
        graph_.add_step(PlaceOf(node.step).value_or(0));
        graph_.add_gap_ns(Ns(node.gap_ps));
        graph_.add_work_ns(Ns(node.work_ps));
        const int64_t end_ns = Ns(node.end - draft_.time.start);
        graph_.add_later_ns(end_ns - std::exchange(last_end_ns, end_ns));
      }
    }
  }

  void WriteEdges() {
    std::vector<std::tuple<uint32_t, uint32_t, int64_t>> edges;
    edges.reserve(draft_.edges.size());
    for (const DraftEdge& edge : draft_.edges)
      edges.emplace_back(NumberOf(edge.to), NumberOf(edge.from), Ns(edge.lag_ps));
    std::ranges::stable_sort(edges);
    for (const auto& [to, from, lag_ns] : edges) {
      graph_.add_edge_to(to);
      graph_.add_edge_from(from);
      graph_.add_edge_lag_ns(lag_ns);
    }
  }

  void WriteEnds() {
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> last_nodes;  // By place and lane.
    const std::vector<DraftNode>& host = draft_.lanes[0].nodes;
    for (uint32_t place = 0; place < draft_.host_ends.size(); ++place) {
      const auto after =
          std::ranges::upper_bound(host, draft_.host_ends[place], {}, &Interval::end);
      if (after != host.begin()) last_nodes[{place, 0}] = after - host.begin() - 1;
    }
    for (uint32_t lane = 1; lane < draft_.lanes.size(); ++lane) {
      const std::vector<DraftNode>& nodes = draft_.lanes[lane].nodes;
      for (uint32_t i = 0; i < nodes.size() && draft_.lanes[lane].device != kHost; ++i) {
        const std::optional<uint32_t> place = PlaceOf(nodes[i].step);
        if (place && (i + 1 == nodes.size() || nodes[i + 1].step != nodes[i].step))
          last_nodes[{*place, lane}] = NumberOf({lane, i});
      }
    }
    for (const auto& [key, node] : last_nodes) {
      graph_.add_end_step(key.first);
      graph_.add_end_node(node);
    }
    const std::vector<Step>& steps = analysis_.steps.steps;
    for (size_t other = draft_.steps.end; other-- > 0;) {
      if (other < draft_.steps.first && steps[other].is_main()) break;
      const std::optional<uint32_t> place = PlaceOf(steps[other].pause_owner);
      if (std::cmp_equal(steps[other].pause_owner, other) || !(place > 0)) continue;
      graph_.mutable_carried_ns()->Resize(static_cast<int>(draft_.steps.end - draft_.steps.first),
                                          0);
      graph_.set_carried_ns(static_cast<int>(*place - 1),
                            Ns(steps[other].active.start - steps[other].turn.start));
    }
    const Step& first = steps[draft_.steps.first];
    if (!first.follows_step) graph_.set_first_start_ns(Ns(first.turn.start - draft_.time.start));
  }

  // Every member runs a step's collectives of one name in the same order.
  void WriteExchanges() {
    std::vector<NodeRef> exchanges;
    for (uint32_t lane = 0; lane < draft_.lanes.size(); ++lane) {
      for (uint32_t i = 0; i < draft_.lanes[lane].nodes.size(); ++i) {
        const DraftNode& node = draft_[{lane, i}];
        const bool is_on_device = lane > 0 || node.op != DraftNode::kNoOp;
        if (kWaitingForHosts.Has(node.state.cause) && is_on_device && PlaceOf(node.step) > 0)
          exchanges.push_back({lane, i});
      }
    }
    std::ranges::stable_sort(exchanges, {}, [&](NodeRef ref) { return draft_[ref].start; });
    const OpCatalogue& catalogue = analysis_.timeline.catalogue;
    absl::flat_hash_map<std::tuple<int, int32_t, absl::string_view>, int> counts;
    for (const NodeRef ref : exchanges) {
      const DraftNode& node = draft_[ref];
      const absl::string_view name =
          node.op == DraftNode::kNoOp ? "" : catalogue.Text(catalogue.ops().name(), node.op - 2);
      const int ordinal = counts[{draft_.lanes[ref.lane].device, node.step, name}]++;
      graph_.add_exchange_node(NumberOf(ref));
      graph_.add_exchange_key(DigestOf(absl::StrCat(ordinal, " ", name)).xxh3);
    }
  }

  const HostAnalysis& analysis_;
  const Draft& draft_;
  HostStates& states_;
  std::vector<uint32_t> first_nodes_ = {0};
  pb::StepGraph graph_;
};

// Keeps the nodes of the user's code that the graphs use.
void WriteCode(const UserCode& code, pb::HostGraph& graph) {
  std::vector<uint32_t> numbers(code.nodes.size());
  for (const pb::StepGraph& run : graph.runs()) {
    for (uint32_t node : run.code()) {
      for (; node != 0 && numbers[node] == 0; node = code.nodes[node].parent) numbers[node] = 1;
    }
  }
  for (uint32_t node = 0; node < numbers.size(); ++node) {
    if (node != 0 && numbers[node] == 0) continue;
    numbers[node] = graph.code_name_size();
    graph.add_code_name(std::string(code.nodes[node].frame.name));
    graph.add_code_location(code.FunctionAround(node).Location());
    graph.add_code_caller(numbers[code.nodes[node].parent]);
  }
  for (pb::StepGraph& run : *graph.mutable_runs()) {
    for (uint32_t& node : *run.mutable_code()) node = numbers[node];
  }
}

}  // namespace

pb::HostGraph BuildGraphs(const HostAnalysis& analysis, HostStates& states, WorkerPool& pool) {
  const Sample sample = ChooseSample(analysis);
  const Lookback lookback(analysis.timeline, analysis.attribution.candidates);
  pb::HostGraph graph;
  for (size_t i = 0; i < sample.runs.size(); ++i) graph.add_runs();
  pool.ForEach(sample.runs.size(), [&](size_t i) {
    Draft draft = StartDraft(analysis.steps.steps, sample.runs[i], sample.ops_in_node);
    AddDeviceLanes(analysis, lookback, draft);
    AddDeviceEdges(draft);
    AddHostLane(analysis, draft);
    ChargeForSharedCores(analysis, draft);
    *graph.mutable_runs(static_cast<int>(i)) = GraphWriter(analysis, draft, states).Write();
  });
  WriteCode(analysis.code, graph);
  return graph;
}

}  // namespace tbforge::profile
