#include "capture/replay/replay.h"

#include <algorithm>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "capture/functions.h"
#include "capture/ledger.h"
#include "capture/load.h"
#include "model/cause.h"
#include "proto/step_graph.pb.h"
#include "store/columns.h"

namespace tbforge::profile {
namespace {

// When each step of a member ends, from the step before the run on.
std::vector<double> StepEnds(const Scene::Member& member, absl::Span<const double> ends) {
  const pb::StepGraph& run = *member.source.run;
  std::vector<double> step_ends;
  double now = member.start_ns + static_cast<double>(run.first_start_ns());
  for (const std::vector<uint32_t>& nodes : member.step_ends) {
    for (const uint32_t node : nodes)
      now = step_ends.empty() && run.has_first_start_ns() ? now : std::max(now, ends[node]);
    step_ends.push_back(now);
  }
  return step_ends;
}

StepView StepAt(const Capture& capture, const Scene::Member& member, uint32_t place) {
  return capture[{member.source.host, member.source.run->first_step() + place - 1}];
}

double LengthNs(const Scene::Member& member, absl::Span<const double> ends,
                absl::Span<const double> step_ends, uint32_t place) {
  double ns = step_ends[place] - step_ends[place - 1];
  for (const uint32_t node : member.carried[place]) ns += ends[node];
  return ns;
}

}  // namespace

Replay::Replay(const Capture& capture) : capture_(capture) {
  if (capture.steps.empty()) return;
  FindScenes();
  Weigh();
  pacing_waits_ = FindPacingWaits();
  const Scenario unchanged = Unchanged();
  for (size_t scene = 0; scene < scenes_.size(); ++scene) {
    const std::vector<double> ends = Run(scene, unchanged[scene]);
    unchanged_ns_ += WeightedNs(scene, ends);
    unchanged_host_leads_ns_.push_back(HostLeadNs(scene, ends));
  }
}

// Each run of the lead host makes a scene, with the runs of other hosts that begin at the same
// step.
void Replay::FindScenes() {
  std::vector<HostRun> runs;
  std::vector<bool> has_graph(capture_.hosts.size());
  for (const pb::HostGraph& graph : capture_.measured.graphs()) {
    const auto host = std::ranges::find_if(capture_.hosts, [&](const Host& one) {
      return !has_graph[&one - capture_.hosts.data()] &&
             FitsHost(graph, *one.profile, capture_.measured);
    });
    if (host == capture_.hosts.end() || host->is_controller) continue;
    has_graph[host - capture_.hosts.begin()] = true;
    for (const pb::StepGraph& run : graph.runs())
      runs.push_back({static_cast<uint32_t>(host - capture_.hosts.begin()), &graph, &run});
  }
  if (runs.empty()) return;
  const uint32_t lead = capture_.steps[capture_.steps.size() / 2].lead.host;
  const uint32_t reference =
      std::ranges::count(runs, lead, &HostRun::host) > 0 ? lead : runs[0].host;
  const auto first_number = [&](const HostRun& one) {
    return capture_[{one.host, one.run->first_step()}].number();
  };
  for (const HostRun& own : runs) {
    if (own.host != reference) continue;
    std::vector<HostRun> together = {own};
    for (const HostRun& other : runs) {
      if (other.host != together.back().host && other.host != reference &&
          first_number(other) == first_number(own))
        together.push_back(other);
    }
    scenes_.emplace_back(capture_, together);
  }
}

void Replay::ListSampled(std::vector<Sampled*>& warm, std::vector<Sampled*>& cold) {
  sampled_.resize(scenes_.size());
  for (size_t scene = 0; scene < scenes_.size(); ++scene) {
    const std::vector<Scene::Member>& members = scenes_[scene].members;
    const size_t places = std::ranges::min(members, {}, [](const Scene::Member& one) {
                            return one.step_ends.size();
                          }).step_ends.size();
    sampled_[scene].reserve(places);
    for (uint32_t place = 1; place < places; ++place) {
      if (!std::ranges::all_of(members, [&](const Scene::Member& one) {
            return StepAt(capture_, one, place).is_steady();
          }))
        continue;
      int64_t wall_ps = 0;
      for (const Scene::Member& member :
           absl::MakeConstSpan(members).subspan(0, capture_.hosts_exchange ? 1 : members.size()))
        wall_ps = std::max(wall_ps, StepAt(capture_, member, place).wall_ps());
      // A run's first step cannot overlap with the one before it, so it counts only where there are
      // too few others.
      constexpr size_t kFewestWarmSteps = 2;
      const bool is_cold = place == 1 && (places > kFewestWarmSteps + 1 ||
                                          members[0].source.run->first_start_ns() != 0);
      if (wall_ps > 0)
        (is_cold ? cold : warm)
            .push_back(
                &sampled_[scene].emplace_back(Sampled{place, static_cast<double>(wall_ps) / 1000}));
    }
  }
}

// The usual steps of the sample share the time of all usual steps. A slow step counts for the
// sampled one that is nearest to it in length, since that most likely has the same cause.
void Replay::Weigh() {
  std::vector<Sampled*> anchored;
  std::vector<Sampled*> others;
  ListSampled(anchored, others);
  const double slow_ns = kSlowStepFactor * capture_.MedianPs(kAllCauses) / 1000;
  const auto is_slow = [slow_ns](const Sampled* step) { return step->wall_ns > slow_ns; };
  for (Sampled* step : others) {
    if (anchored.empty() || is_slow(step)) anchored.push_back(step);
  }
  const auto slow = std::ranges::stable_partition(anchored, std::not_fn(is_slow));
  const absl::Span<Sampled* const> usual(anchored.data(), anchored.size() - slow.size());
  double usual_ns = 0;
  for (const JointStep& step : capture_.steps) {
    const double wall_ns =
        step.is_steady ? static_cast<double>(capture_[step.lead].wall_ps()) / 1000 : 0;
    if (wall_ns <= slow_ns) {
      usual_ns += wall_ns;
    } else if (!slow.empty()) {
      Sampled& nearest = *std::ranges::min(
          slow, {}, [&](const Sampled* one) { return std::abs(std::log(one->wall_ns / wall_ns)); });
      nearest.weight += wall_ns / nearest.wall_ns;
    }
  }
  double sampled_ns = 0;
  for (const Sampled* step : usual) sampled_ns += step->wall_ns;
  for (Sampled* step : usual) step->weight = usual_ns / sampled_ns;
  for (const Sampled* step : anchored) measured_ns_ += step->weight * step->wall_ns;
  for (std::vector<Sampled>& steps : sampled_)
    std::erase_if(steps, [](const Sampled& step) { return step.weight == 0; });
}

// A loop that keeps waiting for a thread or process to hand it a batch goes at that one's pace. Any
// time that the loop saves, it then waits longer. A loader that was just started is behind anyway.
CauseSet Replay::FindPacingWaits() const {
  constexpr int64_t kWaitsInStep =
      10;  // A shorter wait is the hand-over of a batch that was ready.
  constexpr int64_t kFewestWaitingSteps = 3;
  // The wait for a batch of tf.data or Grain is one for another thread if some stage reads ahead.
  const bool reads_ahead = std::ranges::any_of(
      SumInputStages(capture_),
      [](const InputStage& stage) { return absl::StrContains(stage.path, "Prefetch"); });
  const CauseSet waits =
      reads_ahead ? CauseSet{Cause::kProducer, Cause::kInput} : CauseSet{Cause::kProducer};
  int64_t waiting_steps = 0;
  for (const JointStep& step : capture_.steps) {
    const StepView view = capture_[step.late];
    if (view.Sum({Cause::kLoaderStart}) > 0) return {};
    waiting_steps += step.is_steady && kWaitsInStep * view.Sum(waits) > view.wall_ps() ? 1 : 0;
  }
  return waiting_steps >= kFewestWaitingSteps && 4 * waiting_steps >= capture_.steady_count
             ? waits
             : CauseSet{};
}

void Replay::ForEachWork(absl::FunctionRef<void(const Work&, double)> visit) const {
  for (size_t index = 0; index < scenes_.size(); ++index) {
    const Scene& scene = scenes_[index];
    std::vector<double> ps_for_ns(scene.members[0].step_ends.size());
    for (const Sampled& step : sampled_[index])
      ps_for_ns[step.place] = 1000 * step.weight / static_cast<double>(capture_.steady_count);
    for (const Scene::Node& node : scene.nodes) {
      if (node.place < ps_for_ns.size()) visit(node.work, node.work_ns * ps_for_ns[node.place]);
    }
  }
}

Replay::Scenario Replay::Unchanged() const {
  Scenario scenario;
  for (const Scene& scene : scenes_) scenario.emplace_back(scene.nodes.size());
  return scenario;
}

void Replay::Apply(const Change& change, Scenario& scenario) const {
  for (size_t scene = 0; scene < scenes_.size(); ++scene) {
    for (size_t node = 0; node < scenario[scene].size(); ++node) {
      const Effect added = change(scenes_[scene].nodes[node].work);
      Effect& effect = scenario[scene][node];
      effect = {effect.factor * added.factor, effect.stops_waiting || added.stops_waiting,
                effect.closes_gap || added.closes_gap};
    }
  }
}

std::vector<double> Replay::Run(size_t index, absl::Span<const Effect> effects) const {
  const Scene& scene = scenes_[index];
  std::vector<double> ends(scene.nodes.size(), -HUGE_VAL);
  for (const uint32_t number : scene.order) {
    const Scene::Node& node = scene.nodes[number];
    const Effect& effect = effects[number];
    double start = node.earliest_ns;
    for (const Scene::Edge& edge : scene.EdgesOf(node)) {
      if (edge.kind == Scene::Edge::kAwaits && effect.stops_waiting) continue;
      // A negative lag stands for the node's own work before its last launch.
      const double lag_ns = edge.lag_ns < 0 ? edge.lag_ns * effect.factor
                            : edge.kind == Scene::Edge::kOrder && effect.closes_gap ? 0
                                                                                    : edge.lag_ns;
      start = std::max(start, ends[edge.from] + lag_ns);
    }
    ends[number] = start + node.work_ns * effect.factor;
  }
  return ends;
}

double Replay::WeightedNs(size_t scene, absl::Span<const double> ends) const {
  const std::vector<Scene::Member>& members = scenes_[scene].members;
  std::vector<double> lengths(sampled_[scene].size());
  for (const Scene::Member& member :
       absl::MakeConstSpan(members).subspan(0, capture_.hosts_exchange ? 1 : members.size())) {
    const std::vector<double> step_ends = StepEnds(member, ends);
    for (size_t i = 0; i < lengths.size(); ++i)
      lengths[i] =
          std::max(lengths[i], LengthNs(member, ends, step_ends, sampled_[scene][i].place));
  }
  double sum = 0;
  for (size_t i = 0; i < lengths.size(); ++i) sum += lengths[i] * sampled_[scene][i].weight;
  return sum;
}

// By how much the host's rounds outlast the steps, with the weights. A host that began ahead of its
// devices can use up that lead for a few steps, but not for ever.
double Replay::HostLeadNs(size_t scene, absl::Span<const double> ends) const {
  const Scene::Member& member = scenes_[scene].members[0];
  const std::vector<double> step_ends = StepEnds(member, ends);
  double lead_ns = 0;
  double least_weight = INFINITY;
  for (const auto& [place, wall_ns, weight] : sampled_[scene]) {
    if (member.host_ends[place] == Scene::kNoNode || member.host_ends[place - 1] == Scene::kNoNode)
      continue;
    lead_ns += ends[member.host_ends[place]] - ends[member.host_ends[place - 1]] -
               (step_ends[place] - step_ends[place - 1]);
    least_weight = std::min(least_weight, weight);
  }
  return lead_ns > 0 ? lead_ns * least_weight : 0;
}

double Replay::StepPs(const Scenario& scenario) const {
  double changed_ns = 0;
  double producer_factor = 0;
  for (size_t scene = 0; scene < scenes_.size(); ++scene) {
    std::vector<Effect> unpaced;
    if (!pacing_waits_.empty()) unpaced = scenario[scene];
    for (size_t node = 0; node < unpaced.size(); ++node) {
      if (pacing_waits_.Has(scenes_[scene].nodes[node].work.kind))
        producer_factor = std::max(producer_factor, std::exchange(unpaced[node].factor, 0));
    }
    const std::vector<double> ends = Run(scene, unpaced.empty() ? scenario[scene] : unpaced);
    changed_ns += WeightedNs(scene, ends) +
                  std::max(HostLeadNs(scene, ends) - unchanged_host_leads_ns_[scene], 0.0);
  }
  // The ratio takes out the replay's error. Slow steps that the sample lacks stay as they are.
  const double covered_ps = measured_ns_ * 1000 / static_cast<double>(capture_.steady_count);
  const double step_ps = std::max(capture_.steady_step_ps - covered_ps, 0.0) +
                         std::min(covered_ps, capture_.steady_step_ps) * changed_ns / unchanged_ns_;
  return std::max(step_ps, producer_factor * capture_.steady_step_ps);
}

std::vector<PathPiece> Replay::CriticalPath() const {
  std::vector<PathPiece> path;
  size_t nodes = 0;
  for (const Scene& scene : scenes_) nodes += scene.nodes.size();
  path.reserve(2 * nodes);  // Each with the gap before it.
  const Scenario unchanged = Unchanged();
  for (size_t index = 0; index < scenes_.size(); ++index) {
    if (sampled_[index].empty()) continue;
    const Scene& scene = scenes_[index];
    const Scene::Member& reference = scene.members[0];
    const std::vector<double> ends = Run(index, unchanged[index]);
    const std::vector<double> step_ends = StepEnds(reference, ends);
    auto step = sampled_[index].rbegin();
    // Cuts the stretch at the ends of the steps. The path goes back in time, and so do they.
    const auto add = [&](const Work& work, bool is_gap, double start, double end) {
      for (; step != sampled_[index].rend(); ++step) {
        const double from = std::max(start, step_ends[step->place - 1]);
        const double until = std::min(end, step_ends[step->place]);
        const Scene::Member& member =
            *std::ranges::find(scene.members, work.step.host,
                               [](const Scene::Member& one) { return one.source.host; });
        const auto to_clock = [&](double ns) {
          return member.source.run->start_ps() +
                 static_cast<int64_t>(std::clamp((ns - member.start_ns) * 1000, -4e18, 4e18));
        };
        if (from < until)
          path.push_back(
              {work,
               is_gap,
               {to_clock(from), to_clock(until)},
               work.step.host,
               (until - from) * 1000 * step->weight / static_cast<double>(capture_.steady_count)});
        if (start >= step_ends[step->place - 1]) break;
      }
    };
    const std::vector<uint32_t>& last_nodes = reference.step_ends[step->place];
    uint32_t at = last_nodes.empty()
                      ? Scene::kNoNode
                      : std::ranges::max(last_nodes, {}, [&](uint32_t node) { return ends[node]; });
    for (size_t hops = 0;
         at != Scene::kNoNode && step != sampled_[index].rend() && hops < scene.nodes.size();
         ++hops) {
      const Scene::Node& node = scene.nodes[at];
      const double start = ends[at] - node.work_ns;
      const absl::Span<const Scene::Edge> edges = scene.EdgesOf(node);
      const auto* binding = std::ranges::max_element(
          edges, {}, [&](const Scene::Edge& edge) { return ends[edge.from] + edge.lag_ns; });
      const bool is_bound =
          binding != edges.end() && ends[binding->from] + binding->lag_ns >= node.earliest_ns;
      const double ready = is_bound ? ends[binding->from] : start;
      add(node.work, false, std::max(start, ready), ends[at]);
      if (ready < start) add(node.work, true, ready, start);
      at = is_bound ? binding->from : Scene::kNoNode;
    }
  }
  return path;
}

}  // namespace tbforge::profile
