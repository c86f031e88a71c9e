#include "query/advise.h"

#include <algorithm>
#include <limits>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "query/result.h"
#include "query/writers.h"
#include "report/report.h"

namespace tbforge::query {
namespace {

using Lines = std::vector<std::string>;

constexpr size_t kTopCount = 3;

bool IsOnGpu(const Node& node) { return absl::StrContains(node.device, "gpu"); }

Settings ByTime(int64_t max_depth, int64_t min_micros) {
  Settings settings = {.max_depth = max_depth, .order_by = kMicros};
  settings.minimum[kMicros] = min_micros;
  return settings;
}

std::string Times(const Result& result, const Line& line, const Cost& cost) {
  const CostGraph& graph = result.graph;
  std::string text = Printable(result.name(line));
  if (graph.gaps.fields[kCpuMicros].empty()) {
    absl::StrAppend(&text, ", cpu: ", FormatTime(cost[kCpuMicros], graph),
                    ", accelerator: ", FormatTime(cost[kAcceleratorMicros], graph));
  }
  return absl::StrCat(text, ", total: ", FormatTime(cost[kMicros], graph));
}

void AddTopOps(const CostGraph& graph, Lines& reports) {
  const Hierarchy ops(graph, View::kOp);
  const Settings settings = ByTime(kTopCount - 1, 1);
  const Result result = Evaluate(graph, ops, settings);
  Lines lines;
  for (size_t rank = 1; rank < result.lines.size(); ++rank) {
    const Cost& own = result.tally(result.lines[rank]).own;
    lines.push_back(absl::StrFormat("top %d operation type: %s (%.2f%%)", rank,
                                    Times(result, result.lines[rank], own),
                                    100.0 * static_cast<double>(own[kMicros]) /
                                        static_cast<double>(result.tallies[0].total[kMicros])));
  }
  if (!lines.empty()) reports.push_back(absl::StrJoin(lines, "\n"));
}

// tfprof ranks these by total time too, but prints their own, which for a scope is 0.
void AddTopScopes(const CostGraph& graph, Lines& reports) {
  const Hierarchy scopes(graph, View::kScope);
  const Settings settings = ByTime(2, 100);
  const Result result = Evaluate(graph, scopes, settings);
  Lines lines;
  for (size_t rank = 1; rank < result.lines.size() && rank <= kTopCount; ++rank) {
    const Line& line = result.lines[rank];
    lines.push_back(
        absl::StrCat("top ", rank, " graph node: ", Times(result, line, result.tally(line).total)));
  }
  if (!lines.empty()) reports.push_back(absl::StrJoin(lines, "\n"));
}

// Indices into result.lines.
std::vector<size_t> Children(const Result& result, size_t parent) {
  std::vector<size_t> children;
  const int level = result.lines[parent].level;
  for (size_t at = parent + 1; at < result.lines.size() && result.lines[at].level > level; ++at) {
    if (result.lines[at].level == level + 1) children.push_back(at);
  }
  return children;
}

// Shows only the frames where time splits, which passes over the layers of a framework.
void AddCodeOutline(const CostGraph& graph, Lines& reports) {
  constexpr int kLevels = 4;
  constexpr int64_t kMinMicros = 1000;
  const Hierarchy code(graph, View::kCode);
  const Settings settings = ByTime(100, 1);
  const Result result = Evaluate(graph, code, settings);
  size_t fork = 0;
  while (Children(result, fork).size() == 1) ++fork;
  if (Children(result, fork).empty()) return;

  Lines lines;
  for (std::vector<size_t> pending = {fork}; !pending.empty();) {
    const size_t at = pending.back();
    pending.pop_back();
    const Line& line = result.lines[at];
    const int depth = line.level - result.lines[fork].level;
    if (depth > 0) {
      const Cost& total = result.tally(line).total;
      if (total[kMicros] < kMinMicros * graph.ticks_per_micro()) continue;
      lines.push_back(std::string(2 * static_cast<size_t>(depth - 1), ' ') +
                      Times(result, line, total));
    }
    std::vector<size_t> children = Children(result, at);
    if (children.size() < 2 || depth == kLevels) continue;
    children.resize(std::min(children.size(), kTopCount));
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  if (graph.has_tfprof_units || !lines.empty()) reports.push_back(absl::StrJoin(lines, "\n"));
}

Lines CheckExpensiveOperations(const CostGraph& graph) {
  Lines reports;
  AddTopOps(graph, reports);
  AddTopScopes(graph, reports);
  AddCodeOutline(graph, reports);
  return reports;
}

Lines CheckOperations(const CostGraph& graph) {
  bool has_batch_norm = false;
  bool has_fused = false;
  bool has_nhwc_on_gpu = false;
  for (const Node& node : graph.nodes()) {
    has_batch_norm |= absl::StrContains(node.name, "BatchNorm");
    has_fused |= absl::StartsWith(node.op, "FusedBatchNorm");
    has_nhwc_on_gpu |= node.data_format == "NHWC" && IsOnGpu(node);
  }
  Lines reports;
  if (has_batch_norm && !has_fused) {
    reports.emplace_back("Maybe use faster FusedBatchNorm instead of BatchNorm");
  }
  if (has_nhwc_on_gpu) {
    reports.emplace_back("Found operation using NHWC data_format on GPU. Maybe NCHW is faster.");
  }
  return reports;
}

// Uses the last step of each node.
Lines CheckUtilization(const CostGraph& graph) {
  struct Usage {
    double start = std::numeric_limits<double>::infinity();
    double end = 0;
    double busy = 0;
  };
  std::map<absl::string_view, Usage> by_device;
  for (const auto& [step, schedule] : graph.schedules) {
    for (const Execution& run : schedule.runs) {
      const Node& node = graph.node(run.node);
      if (!IsOnGpu(node) || node.steps.back().step != step) continue;
      Usage& usage = by_device[node.device];
      usage.start = std::min(usage.start, static_cast<double>(run.start));
      usage.end = std::max(usage.end, static_cast<double>(ClampedSum(run.start, run.duration)));
      if (run.is_kernel) usage.busy += static_cast<double>(run.duration);
    }
  }
  Lines reports;
  for (const auto& [device, usage] : by_device) {
    if (usage.end <= usage.start) continue;
    const double share = usage.busy / (usage.end - usage.start);
    reports.push_back(absl::StrFormat("device: %s %sutilization: %.2f", Printable(device),
                                      share < 0.5 ? "low " : "", share));
  }
  return reports;
}

Lines ListFindings(const CostGraph& graph) {
  Lines reports;
  if (!graph.find_problems) return reports;
  for (const Finding& finding : graph.find_problems()) {
    reports.push_back(absl::StrCat(SeverityName(finding.severity), " ", finding.code, ": ",
                                   Printable(finding.message), finding.advice.empty() ? "" : "\n  ",
                                   Printable(finding.advice)));
  }
  return reports;
}

}  // namespace

std::vector<CheckerAdvice> Advise(const CostGraph& graph) {
  std::vector<CheckerAdvice> advice = {
      {"ExpensiveOperationChecker", CheckExpensiveOperations(graph)}};
  if (graph.has_tfprof_units) {
    advice.push_back({"AcceleratorUtilizationChecker", CheckUtilization(graph)});
    advice.push_back({"OperationChecker", CheckOperations(graph)});
  } else {
    advice.push_back({"Findings", ListFindings(graph)});
  }
  return advice;
}

void WriteAdviceText(const std::vector<CheckerAdvice>& advice, std::ostream& out) {
  for (const auto& [checker, reports] : advice) {
    out << "\n" << checker << ":\n";
    for (const std::string& report : reports) out << report << "\n";
  }
}

}  // namespace tbforge::query
