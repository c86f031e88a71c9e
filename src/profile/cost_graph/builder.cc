#include "profile/cost_graph/builder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "analysis/analysis.h"
#include "analysis/candidates.h"
#include "analysis/op_sums.h"
#include "analysis/steps.h"
#include "analysis/sweep.h"
#include "base/status.h"
#include "base/units.h"
#include "cost_graph/cost.h"
#include "cost_graph/op_graph.h"
#include "hlo/module.h"
#include "model/op_cost.h"
#include "model/ops.h"
#include "model/shapes.h"
#include "model/timeline.h"
#include "profile/cost_graph/program.h"
#include "profile/cost_graph/python_calls.h"
#include "proto/op_store.pb.h"
#include "report/op_tables.h"
#include "store/columns.h"

namespace tbforge::profile {
namespace {

// How one op of a dump adds to its node.
struct CostTarget {
  cost_graph::NodeId node = cost_graph::kNoNode;
  cost_graph::Field side = cost_graph::kCpuMicros;
  bool counts_runs = true;  // Not for a launch, whose kernels count instead.
  int64_t flops = 0;        // These two are per run.
  int64_t bytes = 0;
  int64_t runs_outside = 0;
  int64_t ps_outside = 0;
};

class CaptureGraphBuilder {
 public:
  explicit CaptureGraphBuilder(const GraphChoices& choices)
      : choices_(choices), code_(choices.code) {}

  absl::Status AddPart(const Part& part, TimelineReader read, WorkerPool& pool) {
    ASSIGN_OR_RETURN(std::vector<Timeline> timelines, read(part, graph.diagnostics));
    for (Timeline& timeline : timelines) RETURN_IF_ERROR(AddHost(std::move(timeline), part, pool));
    return absl::OkStatus();
  }

  absl::Status AddHost(Timeline timeline, const Part& part, WorkerPool& pool) {
    const HostAnalysis analysis = AnalyzeHost(std::move(timeline), pool, graph.diagnostics);
    const TimelineSource& source = *analysis.timeline.source;
    // PyTorch's ops have one frame each, so its calls make the better code view.
    places_ops_ = choices_.code == CodeSource::kOps && analysis.timeline.programs.empty();
    absl::Status status = AddOps(analysis, pool);
    if (code_ == CodeSource::kAny && HasStack()) code_ = CodeSource::kOps;
    if (code_ != CodeSource::kOps) {
      status.Update(AddPythonCalls(analysis.timeline, analysis.steps, calls_, graph));
      if (!calls_.empty()) code_ = CodeSource::kPython;
    }
    RETURN_IF_ERROR(source.CheckIntact());
    if (!status.ok())
      graph.diagnostics.Fail(absl::StrCat(part.front().string(), ": ", status.message()));
    return absl::OkStatus();
  }

  void Finish() {
    for (cost_graph::NodeId id = 0; code_ == CodeSource::kPython && id < graph.size(); ++id) {
      if (graph.node(id).is_op) graph.node(id).stack = cost_graph::kNoStack;
    }
    graph.mean_note = graph.code_mean_note = SettleMean(true);
    if (!calls_.empty()) graph.code_mean_note = SettleMean(false);
    DescribeGaps();
  }

  cost_graph::CostGraph graph = cost_graph::EmptyOpGraph("a profiler dump");

 private:
  bool HasStack() const {
    return std::ranges::any_of(graph.nodes(),
                               [](auto& n) { return n.stack != cost_graph::kNoStack; });
  }

  absl::StatusOr<cost_graph::NodeId> NodeOf(const OpCatalogue& catalogue, uint32_t row) {
    const pb::OpColumns& all = catalogue.ops();
    const OpLabels op = {"", catalogue.Text(all.module(), row), catalogue.Text(all.name(), row),
                         catalogue.Text(all.type(), row),
                         catalogue.Text(all.framework_name(), row)};
    const bool is_input = (store::At(all.flags(), row) & pb::OpColumns::IS_INPUT_STAGE) != 0;
    const absl::string_view shapes = catalogue.Text(all.shapes(), row);
    const absl::string_view location = places_ops_ ? catalogue.Text(all.location(), row) : "";
    const OpKey key = {graph.Intern(op.module), graph.Intern(op.name),
                       graph.Intern(op.framework_name), graph.Intern(shapes),
                       graph.Intern(location)};
    if (const auto known = ops_.find(key); known != ops_.end()) return known->second;
    // JAX calls the module of the function f "jit_f", and its ops' outermost scope "f".
    const absl::string_view function = absl::StripPrefix(op.module, "jit_");
    ASSIGN_OR_RETURN(const cost_graph::NodeId id,
                     cost_graph::AddOp(op, is_input ? "tf.data" : function, graph));
    if (!shapes.empty()) DescribeOperands(op.name, shapes, graph.node(id));
    if (const size_t colon = location.rfind(':'); colon != absl::string_view::npos) {
      cost_graph::Frame frame = {.file = location.substr(0, colon)};
      if (absl::SimpleAtoi(location.substr(colon + 1), &frame.line))
        graph.node(id).stack = graph.Push(frame);
    }
    return ops_[key] = id;
  }

  void DescribeOperands(absl::string_view op, absl::string_view shapes, cost_graph::Node& node) {
    node.instruction = graph.Intern(absl::StrCat(op, "(", shapes, ")"));
    for (const OperandShape& operand : ParseShapes(shapes))
      node.inputs.push_back(
          {.shape = operand.sizes.empty() ? "1" : graph.Intern(absl::StrJoin(operand.sizes, "x"))});
  }

  // By op. Those that took no time, such as a TPU's asynchronous ones, get no node.
  absl::StatusOr<std::vector<CostTarget>> FindTargets(const Timeline& timeline,
                                                      const Swept& swept) {
    const OpCatalogue& catalogue = timeline.catalogue;
    std::vector<CostTarget> targets(catalogue.ops().rows());
    std::vector<absl::string_view> devices(targets.size());
    struct Sums {
      double flops = 0;
      double bytes = 0;
    };
    std::vector<Sums> sums(targets.size());

    for (size_t variant = 0; variant < catalogue.variants.size(); ++variant) {
      const OpVariant& facts = catalogue.variants[variant];
      const VariantSums& times = swept.variants[variant];
      const OpCost& cost = facts.KnownCost();
      if (times.events == 0 || facts.is_compiling) continue;
      CostTarget& target = targets[facts.op];
      // The variants of an op differ where its scalar arguments do, so a run has their mean.
      const auto runs = static_cast<double>(times.runs);
      sums[facts.op].flops +=
          runs * static_cast<double>(cost.flops.value_or(cost.matmul_flops.value_or(0)));
      sums[facts.op].bytes += runs * static_cast<double>(cost.bytes.value_or(0));
      target.runs_outside = cost_graph::ClampedSum(target.runs_outside, times.runs);
      target.ps_outside = cost_graph::ClampedSum(target.ps_outside, times.self_ps);
      devices[facts.op] = store::At(catalogue.ops().place(), facts.op) == pb::OpColumns::HOST
                              ? "cpu"
                          : timeline.devices[0].kind == DeviceKind::kTpu ? "tpu"
                                                                         : "gpu";
    }
    for (uint32_t op = 0; op < targets.size(); ++op) {
      if (devices[op].empty()) continue;
      const auto per_run = [&](double sum) {
        return std::llround(
            std::min(sum / std::max(static_cast<double>(targets[op].runs_outside), 1.0), 1e18));
      };
      targets[op].flops = per_run(sums[op].flops);
      targets[op].bytes = per_run(sums[op].bytes);
      ASSIGN_OR_RETURN(targets[op].node, NodeOf(catalogue, op));
      cost_graph::Node& node = graph.node(targets[op].node);
      if (devices[op] != "cpu") targets[op].side = cost_graph::kAcceleratorMicros;
      if (devices[op] != "cpu" || node.device.empty()) node.device = devices[op];
    }
    for (CostTarget& target : targets) {
      if (target.node == cost_graph::kNoNode) continue;
      cost_graph::Node& node = graph.node(target.node);
      node.AddType(node.device);
      target.counts_runs = target.side == cost_graph::kAcceleratorMicros || node.device == "cpu";
    }
    return targets;
  }

  void Charge(const CostTarget& target, int64_t step, int64_t runs, int64_t ps) {
    if (target.node == cost_graph::kNoNode || (runs <= 0 && ps <= 0)) return;
    cost_graph::Cost& cost = graph.node(target.node).InStep(step);
    cost.AddTime(target.side, ps);
    if (target.counts_runs) cost.Add(cost_graph::kOccurrence, runs);
    cost.Add(cost_graph::kFloatOps, cost_graph::ClampedProduct(target.flops, runs));
    cost.Add(cost_graph::kBytes, cost_graph::ClampedProduct(target.bytes, runs));
  }

  absl::Status AddOps(const HostAnalysis& analysis, WorkerPool& pool) {
    std::vector<std::vector<OpShare>> shares_by_step(analysis.steps.steps.size());
    HostStates states;
    const Swept swept = Sweep(
        analysis,
        [&](int32_t step, absl::Span<const OpShare> shares) {
          shares_by_step[step].assign(shares.begin(), shares.end());
        },
        states, pool);
    ASSIGN_OR_RETURN(std::vector<CostTarget> targets, FindTargets(analysis.timeline, swept));
    std::set<int64_t> numbers;
    for (const Step& step : analysis.steps.steps) {
      if (!numbers.insert(step.number).second) {
        graph.diagnostics.Note("steps that repeat a number are added to the first with it");
      }
    }
    if (!numbers.empty() && analysis.steps.origin != Candidates::kMarkers &&
        analysis.steps.origin != Candidates::kDeviceSteps) {
      is_inferred_ = true;
    }
    graph.steps.merge(numbers);
    for (size_t step = 0; step < shares_by_step.size(); ++step) {
      for (const OpShare& share : shares_by_step[step]) {
        CostTarget& target = targets[share.op];
        Charge(target, analysis.steps.steps[step].number, share.runs, share.self_ps);
        target.runs_outside -= share.runs;
        target.ps_outside = cost_graph::ClampedSum(target.ps_outside, -share.self_ps);
      }
    }
    for (const CostTarget& target : targets)
      Charge(target, kOutsideSteps, target.runs_outside, target.ps_outside);
    DescribeXlaOps(analysis.timeline, swept, targets);
    return absl::OkStatus();
  }

  // A function that was compiled for several shapes has one set of nodes. They get the shapes of
  // the program that took the most time.
  void DescribeXlaOps(const Timeline& timeline, const Swept& swept,
                      const std::vector<CostTarget>& targets) {
    struct Ran {
      const RanProgram* program = nullptr;
      int64_t ps = 0;
      ProgramNodes nodes;
    };
    const OpCatalogue& catalogue = timeline.catalogue;
    std::vector<Ran> programs;
    programs.reserve(timeline.programs.size());
    for (const RanProgram& program : timeline.programs) programs.push_back({&program});
    for (size_t variant = 0; variant < catalogue.variants.size(); ++variant) {
      const OpVariant& facts = catalogue.variants[variant];
      if (facts.program < 0 || targets[facts.op].node == cost_graph::kNoNode) continue;
      Ran& ran = programs[facts.program];
      ran.ps += swept.variants[variant].self_ps;
      ran.nodes[catalogue.Text(catalogue.ops().name(), facts.op)] = targets[facts.op].node;
    }
    std::ranges::sort(programs, std::greater(),
                      [](const Ran& ran) { return std::pair(ran.ps, ran.program->hlo_proto); });
    for (const auto& [program, ps, nodes] : programs) {
      // Another host has most often described the same program.
      if (std::ranges::none_of(nodes, [this](const auto& entry) {
            return graph.node(entry.second).instruction.empty();
          }))
        continue;
      DescribeFromProgram(hlo::Module(program->hlo_proto), nodes, graph);
    }
  }

  // For the ops, or else the Python calls. Time outside the steps is dropped, unless the steps
  // hold none of it, or are only inferred and hold the lesser part. Then a negative -step gives the
  // sum of the whole capture. Returns what it gives, in words.
  std::string SettleMean(bool of_ops) {
    double inside_ps = 0;
    double outside_ps = 0;
    for (const cost_graph::Node& node : graph.nodes()) {
      if (node.is_op != of_ops) continue;
      for (const auto& [step, cost] : node.steps) {
        (step == kOutsideSteps ? outside_ps : inside_ps) +=
            static_cast<double>(cost[cost_graph::kMicros]);
      }
    }
    const bool is_sum =
        choices_.ignores_steps || inside_ps == 0 || (is_inferred_ && outside_ps > inside_ps);
    for (cost_graph::NodeId id = 0; id < graph.size(); ++id) {
      cost_graph::Node& node = graph.node(id);
      if (node.is_op != of_ops) continue;
      node.mean_over = is_sum ? 1 : std::ssize(graph.steps);
      if (!is_sum) std::erase_if(node.steps, [](auto& part) { return part.step == kOutsideSteps; });
      node.is_hidden = node.steps.empty();
    }
    if (is_sum) return "Sums over the whole capture.";
    return absl::StrCat(
        "Means over ", Counted(std::ssize(graph.steps), is_inferred_ ? "inferred step" : "step"),
        ".",
        outside_ps < 1e6 ? ""
                         : absl::StrCat(" Another ", HumanMicros(outside_ps / 1e6),
                                        " lies outside them; --ignore_steps includes it."));
  }

  void DescribeGaps() {
    cost_graph::Gaps& gaps = graph.gaps;
    const auto is_described = [](const cost_graph::Node& node) {
      return !node.output_shapes.empty();
    };
    if (std::ranges::none_of(graph.nodes(), is_described)) {
      gaps.graph_view = gaps.fields[cost_graph::kInputShapes] =
          "a dump names the inputs of XLA ops only, and this one has no HLO for any op that ran";
    } else {
      gaps.fields[cost_graph::kInstruction].clear();
    }
    if (std::ranges::any_of(graph.nodes(), [](auto& node) { return !node.inputs.empty(); })) {
      gaps.fields[cost_graph::kInputShapes].clear();
      gaps.fields[cost_graph::kInstruction].clear();
    }
    if (!HasStack()) {
      gaps.code_view = code_ == CodeSource::kPython
                           ? "the dump has no Python calls; record with python_tracer_level=1"
                       : code_ == CodeSource::kOps
                           ? "no op that ran has a source location in the dump's HLO"
                           : "the dump has no source locations in its HLO and no Python "
                             "calls; record with python_tracer_level=1";
    }
    if (ops_.empty()) gaps.op_views = "the dump holds no op; see tbforge report for what it has";
    gaps.graph_timeline = "tbforge trace writes the timeline of a dump";
    cost_graph::MarkMissingCounts(
        "the counts come from the HLO in a dump, and this one has none for any op that ran", graph);
  }

  const GraphChoices choices_;
  CodeSource code_;  // Settled by the first dump that has either.
  bool is_inferred_ = false;
  bool places_ops_ = false;
  using OpKey = std::array<absl::string_view, 5>;
  absl::flat_hash_map<OpKey, cost_graph::NodeId> ops_;
  CallNodes calls_;
};

}  // namespace

absl::StatusOr<cost_graph::CostGraph> BuildCostGraph(absl::Span<const Part> parts,
                                                     TimelineReader read,
                                                     const GraphChoices& choices,
                                                     WorkerPool& pool) {
  CaptureGraphBuilder builder(choices);
  absl::Status first_error;
  bool has_host = false;
  for (const Part& part : parts) {
    const absl::Status status = builder.AddPart(part, read, pool);
    builder.graph.diagnostics.FailIfError(status);
    has_host |= status.ok();
    first_error.Update(status);
  }
  if (!has_host) return absl::DataLossError(first_error.message());
  builder.Finish();
  return std::move(builder.graph);
}

}  // namespace tbforge::profile
