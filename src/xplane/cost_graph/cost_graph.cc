#include "xplane/cost_graph/cost_graph.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/units.h"
#include "query/modern_graph.h"
#include "xplane/analysis/analysis.h"
#include "xplane/cost_graph/program.h"
#include "xplane/cost_graph/python_calls.h"
#include "xplane/dump/hlo.h"

namespace tbforge::xplane {
namespace {

// How one op of a dump adds to its node.
struct OpBill {
  query::NodeId node = query::kNoNode;
  query::Field side = query::kCpuMicros;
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

  absl::Status AddDump(const std::filesystem::path& path, const ReadContext& context) {
    ASSIGN_OR_RETURN(Dump dump, Dump::Open(path, context.pool, graph.diagnostics));
    const Analysis analysis = Analyze(dump, context, graph.diagnostics);
    absl::Status status = AddOps(dump, analysis);
    if (code_ == CodeSource::kAny && HasStack()) code_ = CodeSource::kOps;
    if (code_ != CodeSource::kOps) {
      status.Update(AddPythonCalls(dump, analysis.steps, calls_, graph));
      if (!calls_.empty()) code_ = CodeSource::kPython;
    }
    RETURN_IF_ERROR(dump.CheckIntact());
    if (!status.ok()) graph.diagnostics.Fail(dump.Describe(status));
    return absl::OkStatus();
  }

  void Finish() {
    for (query::NodeId id = 0; code_ == CodeSource::kPython && id < graph.size(); ++id) {
      if (graph.node(id).is_op) graph.node(id).stack = query::kNoStack;
    }
    graph.mean_note = graph.code_mean_note = SettleMean(true);
    if (!calls_.empty()) graph.code_mean_note = SettleMean(false);
    DescribeGaps();
  }

  query::CostGraph graph = query::ModernGraph("an XPlane dump");

 private:
  bool HasStack() const {
    return std::ranges::any_of(graph.nodes(), [](auto& n) { return n.stack != query::kNoStack; });
  }

  absl::StatusOr<query::NodeId> NodeOf(const Op& op) {
    const auto key =
        std::tuple(graph.Intern(op.module), graph.Intern(op.name), graph.Intern(op.framework_name));
    if (const auto known = ops_.find(key); known != ops_.end()) return known->second;
    // JAX calls the module of the function f "jit_f", and its ops' outermost scope "f".
    const absl::string_view function = absl::StripPrefix(op.module, "jit_");
    ASSIGN_OR_RETURN(const query::NodeId id,
                     query::AddOp({"", op.module, op.name, op.type, op.framework_name},
                                  op.type == kDatasetType ? "tf.data" : function, graph));
    return ops_[key] = id;
  }

  // By op. Those that took no time, such as a TPU's asynchronous ones, get no node.
  absl::StatusOr<std::vector<OpBill>> MakeBills(const Dump& dump, const Analysis& analysis) {
    const OpCatalogue& catalogue = analysis.catalogue;
    std::vector<OpBill> bills(catalogue.ops.size());
    std::vector<absl::string_view> devices(bills.size());
    for (size_t site = 0; site < catalogue.sites.size(); ++site) {
      const SiteFacts& facts = catalogue.sites[site];
      const SiteTimes& times = analysis.times.sites[site];
      if (times.events == 0) continue;
      OpBill& bill = bills[facts.op];
      bill.flops = std::max(bill.flops, static_cast<int64_t>(facts.flops.value_or(0)));
      bill.bytes = std::max(bill.bytes, static_cast<int64_t>(facts.bytes.value_or(0)));
      bill.runs_outside = query::ClampedSum(bill.runs_outside, times.runs);
      bill.ps_outside = query::ClampedSum(bill.ps_outside, times.self_ps);
      const PlaneKind kind = dump.space().planes[analysis.timeline.sites[site].plane].kind;
      devices[facts.op] = kind == PlaneKind::kTpu ? "tpu" : kind == PlaneKind::kGpu ? "gpu" : "cpu";
    }
    for (size_t op = 0; op < bills.size(); ++op) {
      if (devices[op].empty()) continue;
      ASSIGN_OR_RETURN(bills[op].node, NodeOf(catalogue.ops[op]));
      query::Node& node = graph.node(bills[op].node);
      if (catalogue.ops[op].on_device) bills[op].side = query::kAcceleratorMicros;
      if (catalogue.ops[op].on_device || node.device.empty()) node.device = devices[op];
    }
    for (OpBill& bill : bills) {
      if (bill.node == query::kNoNode) continue;
      query::Node& node = graph.node(bill.node);
      node.AddType(node.device);
      bill.counts_runs = bill.side == query::kAcceleratorMicros || node.device == "cpu";
    }
    return bills;
  }

  void Charge(const OpBill& bill, int64_t step, int64_t runs, int64_t ps) {
    if (bill.node == query::kNoNode || (runs <= 0 && ps <= 0)) return;
    query::Cost& cost = graph.node(bill.node).InStep(step);
    cost.AddTime(bill.side, ps);
    if (bill.counts_runs) cost.Add(query::kOccurrence, runs);
    cost.Add(query::kFloatOps, query::ClampedProduct(bill.flops, runs));
    cost.Add(query::kBytes, query::ClampedProduct(bill.bytes, runs));
  }

  absl::Status AddOps(const Dump& dump, const Analysis& analysis) {
    ASSIGN_OR_RETURN(std::vector<OpBill> bills, MakeBills(dump, analysis));
    std::set<int64_t> numbers;
    for (const Step& step : analysis.steps.steps) {
      if (!numbers.insert(step.number).second) {
        graph.diagnostics.Note("steps that repeat a number are added to the first with it");
      }
    }
    if (!numbers.empty() && analysis.steps.origin != Roots::kMarkers &&
        analysis.steps.origin != Roots::kDeviceSteps) {
      is_inferred_ = true;
    }
    graph.steps.merge(numbers);
    for (const StepPart& part : analysis.times.step_parts) {
      for (const OpShare& share : part.shares) {
        OpBill& bill = bills[share.op];
        Charge(bill, analysis.steps.steps[part.step].number, share.runs, share.self_ps);
        bill.runs_outside -= share.runs;
        bill.ps_outside = query::ClampedSum(bill.ps_outside, -share.self_ps);
      }
    }
    for (const OpBill& bill : bills)
      Charge(bill, kOutsideSteps, bill.runs_outside, bill.ps_outside);
    DescribeXlaOps(dump, analysis.catalogue, bills);
    return absl::OkStatus();
  }

  void DescribeXlaOps(const Dump& dump, const OpCatalogue& catalogue,
                      const std::vector<OpBill>& bills) {
    std::map<uint64_t, ProgramNodes> by_program;
    for (const SiteFacts& facts : catalogue.sites) {
      if (!facts.program_id || bills[facts.op].node == query::kNoNode) continue;
      by_program[*facts.program_id][catalogue.ops[facts.op].name] = bills[facts.op].node;
    }
    const auto programs = FindHloPrograms(dump.space());
    for (const auto& [id, nodes] : by_program) {
      if (programs.contains(id)) DescribeFromProgram(programs.at(id).proto, nodes, graph);
    }
  }

  // For the ops, or else the Python calls. Time outside the steps is dropped, unless the steps
  // hold none of it, or are only inferred and hold the lesser part. Then a negative -step gives the
  // sum of the whole capture. Returns what it gives, in words.
  std::string SettleMean(bool of_ops) {
    double inside_ps = 0;
    double outside_ps = 0;
    for (const query::Node& node : graph.nodes()) {
      if (node.is_op != of_ops) continue;
      for (const auto& [step, cost] : node.steps) {
        (step == kOutsideSteps ? outside_ps : inside_ps) +=
            static_cast<double>(cost[query::kMicros]);
      }
    }
    const bool is_sum =
        choices_.ignores_steps || inside_ps == 0 || (is_inferred_ && outside_ps > inside_ps);
    for (query::NodeId id = 0; id < graph.size(); ++id) {
      query::Node& node = graph.node(id);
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
    query::Gaps& gaps = graph.gaps;
    const auto is_described = [](const query::Node& node) { return !node.output_shapes.empty(); };
    if (std::ranges::none_of(graph.nodes(), is_described)) {
      gaps.graph_view = gaps.fields[query::kInputShapes] =
          "a dump names the inputs of XLA ops only, and this one has no HLO for any op that ran";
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
    query::MarkMissingCounts("only the ops of a TPU come with their counts in a dump", graph);
  }

  const GraphChoices choices_;
  CodeSource code_;  // Settled by the first dump that has either.
  bool is_inferred_ = false;
  absl::flat_hash_map<std::tuple<absl::string_view, absl::string_view, absl::string_view>,
                      query::NodeId>
      ops_;
  CallNodes calls_;
};

}  // namespace

absl::StatusOr<query::CostGraph> LoadCostGraph(absl::Span<const Part> dumps,
                                               const GraphChoices& choices,
                                               const ReadContext& context) {
  CaptureGraphBuilder builder(choices);
  absl::Status first_error;
  bool has_dump = false;
  for (const Part& dump : dumps) {
    const absl::Status status = builder.AddDump(dump.front(), context);
    builder.graph.diagnostics.FailIfError(status);
    has_dump |= status.ok();
    first_error.Update(status);
  }
  if (!has_dump) return absl::DataLossError(first_error.message());
  builder.Finish();
  return std::move(builder.graph);
}

}  // namespace tbforge::xplane
