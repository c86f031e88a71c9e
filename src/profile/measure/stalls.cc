// The time of the user's code, and the causes of each step's stalls.
#include "profile/analysis/stalls.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "profile/code_totals.h"
#include "profile/measure/measure.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

// Only a host's longest nodes are stored, so that a Partial stays small.
constexpr size_t kMostStoredNodes = 500;

std::string LocationOf(const CodeFrame& frame) {
  return frame.line > 0 ? absl::StrCat(frame.file, ":", frame.line) : "";
}

// By node: the part of `time` in which it was the innermost.
std::vector<int64_t> SelfTimesWithin(const UserCode& code, const IntervalSet& time) {
  std::vector<int64_t> ps(code.nodes.size());
  for (const CodePiece& piece : code.pieces)
    time.ForEachWithin(piece, [&](const Interval& part) { ps[piece.node] += part.length(); });
  return ps;
}

std::vector<int64_t> WithCallees(const UserCode& code, std::vector<int64_t> ps) {
  for (size_t node = ps.size() - 1; node > 0; --node) ps[code.nodes[node].parent] += ps[node];
  return ps;
}

// A node is never longer than its parent, which comes first, so the parents of these are among
// them.
std::vector<uint32_t> LongestNodes(const std::vector<int64_t>& inclusive_ps) {
  std::vector<uint32_t> nodes(inclusive_ps.size() - 1);
  std::iota(nodes.begin(), nodes.end(), 1);
  std::ranges::stable_sort(nodes, std::greater(),
                           [&](uint32_t node) { return inclusive_ps[node]; });
  nodes.resize(std::min(nodes.size(), kMostStoredNodes));
  return nodes;
}

void MeasureCode(const Stalls& stalls, bool knows_stalls, pb::ProfilePartial& partial) {
  const UserCode& code = stalls.code;
  std::vector<int64_t> self_ps(code.nodes.size());
  for (const CodePiece& piece : code.pieces) self_ps[piece.node] += piece.length();
  std::vector<int64_t> self_stall_ps = SelfTimesWithin(code, stalls.resting);
  const std::vector<int64_t> stall_ps = WithCallees(code, self_stall_ps);
  const std::vector<uint32_t> stored = LongestNodes(WithCallees(code, self_ps));
  const absl::flat_hash_set<uint32_t> is_stored(stored.begin(), stored.end());
  for (auto node = static_cast<uint32_t>(code.nodes.size() - 1); node > 0; --node) {
    if (is_stored.contains(node)) continue;
    self_ps[code.nodes[node].parent] += self_ps[node];
    self_stall_ps[code.nodes[node].parent] += self_stall_ps[node];
  }

  absl::flat_hash_map<uint32_t, std::string> paths;
  std::map<std::string, pb::CodeTotals> by_path;
  for (const uint32_t index : stored) {
    const CodeNode& node = code.nodes[index];
    pb::CodeTotals totals;
    totals.set_name(std::string(node.frame.name));
    totals.set_location(LocationOf(node.frame));
    totals.set_kind(node.frame.kind == CodeFrame::kAnnotation ? pb::CodeTotals::ANNOTATION
                    : node.frame.kind == CodeFrame::kFunction ? pb::CodeTotals::FUNCTION
                                                              : pb::CodeTotals::LIBRARY);
    totals.set_path(absl::StrCat(paths[node.parent],
                                 node.parent == 0 ? "" : std::string(1, kCodePathSeparator),
                                 CodeLabel(totals.name(), totals.location())));
    paths[index] = totals.path();
    totals.set_calls(node.calls);
    totals.set_total_ps(node.total_ps);
    totals.set_self_ps(self_ps[index]);
    if (knows_stalls) totals.set_stall_ps(stall_ps[index]);
    if (knows_stalls) totals.set_self_stall_ps(self_stall_ps[index]);
    for (uint32_t caller = node.parent; caller != 0; caller = code.nodes[caller].parent) {
      const CodeFrame& other = code.nodes[caller].frame;
      if (other.name == node.frame.name && other.file == node.frame.file &&
          other.line == node.frame.line)
        totals.set_is_recursive(true);
    }
    if (const auto [entry, is_new] = by_path.try_emplace(totals.path(), totals); !is_new)
      AddCode(totals, entry->second);
  }
  for (auto& [path, totals] : by_path) *partial.add_code() = std::move(totals);
}

// By node: the node that answers for its stalls. A caller answers for callees that matter only
// together, and node 0 stands for Python that nothing names.
std::vector<uint32_t> FindBlamedNodes(const Stalls& stalls, int64_t wall_ps) {
  const UserCode& code = stalls.code;
  std::vector<int64_t> ps = SelfTimesWithin(code, stalls.in_python);
  const std::vector<int64_t> inclusive_ps = WithCallees(code, ps);
  const double least_ps = kBlamedShareOfWall * static_cast<double>(wall_ps);
  std::vector<uint32_t> blamed(ps.size());
  for (auto node = static_cast<uint32_t>(ps.size() - 1); node > 0; --node) {
    const uint32_t parent = code.nodes[node].parent;
    const double share = parent == 0 ? 0 : kBlamedShareOfCaller;
    const auto own = static_cast<double>(ps[node]);
    if ((own >= least_ps || own >= kSlowStepMarginPs) &&
        own > share * static_cast<double>(inclusive_ps[parent])) {
      blamed[node] = node;
    } else {
      ps[parent] += ps[node];
    }
  }
  for (size_t node = 1; node < blamed.size(); ++node) {
    if (blamed[node] == 0) blamed[node] = blamed[code.nodes[node].parent];
  }
  return blamed;
}

pb::StallCause CauseOfNode(const UserCode& code, uint32_t node) {
  pb::StallCause cause;
  cause.set_name(std::string(code.nodes[node].frame.name));
  cause.set_location(LocationOf(code.nodes[node].frame));
  for (uint32_t caller = code.nodes[node].parent; caller != 0; caller = code.nodes[caller].parent) {
    if (code.nodes[caller].frame.kind != CodeFrame::kLibrary)
      cause.set_caller(std::string(code.nodes[caller].frame.name));
  }
  // A library's function, such as `sleep`, says little without the code that calls it.
  if (cause.caller().empty() && code.nodes[node].frame.kind == CodeFrame::kLibrary &&
      !code.loop.name.empty())
    cause.set_caller(CodeLabel(code.loop.name, LocationOf(code.loop)));
  return cause;
}

void MeasureCauses(const HostAnalysis& analysis, const Stalls& stalls, pb::HostProfile& host) {
  const std::vector<Interval>& periods = analysis.step_times.periods;
  const std::vector<Interval>& pauses = analysis.step_times.earlier_pauses;
  const std::vector<CodePiece>& pieces = stalls.code.pieces;
  std::vector<std::vector<int64_t>> ps_by_cause;
  for (const auto& [kind, time] : stalls.by_cause) {
    host.add_stall_causes()->set_kind(kind);
    std::vector<int64_t>& ps = ps_by_cause.emplace_back(time.LengthsWithin(periods));
    std::ranges::transform(ps, time.LengthsWithin(pauses), ps.begin(), std::plus());
  }
  const std::vector<uint32_t> blamed = FindBlamedNodes(stalls, UnionOf(periods).length());
  absl::flat_hash_map<uint32_t, int> cause_of_node;
  for (size_t step = 0; step < periods.size(); ++step) {
    std::map<int, int64_t> own;
    for (size_t cause = 0; cause < ps_by_cause.size(); ++cause)
      own[static_cast<int>(cause)] = ps_by_cause[cause][step];
    for (const Interval& time : {pauses[step], periods[step]}) {
      auto piece = std::ranges::upper_bound(pieces, time.start, {}, &Interval::end);
      for (; !time.empty() && piece != pieces.end() && piece->start < time.end; ++piece) {
        if (blamed[piece->node] == 0) continue;
        const auto [cause, is_new] =
            cause_of_node.try_emplace(blamed[piece->node], host.stall_causes_size());
        if (is_new) *host.add_stall_causes() = CauseOfNode(stalls.code, blamed[piece->node]);
        int64_t& sum = own[cause->second];
        stalls.in_python.ForEachWithin(
            {std::max(piece->start, time.start), std::min(piece->end, time.end)},
            [&sum](const Interval& part) { sum += part.length(); });
      }
    }
    for (const auto& [cause, ps] : own) {
      if (ps <= 0) continue;
      host.add_stall_steps(static_cast<int32_t>(step));
      host.add_stall_cause_numbers(cause);
      host.add_stall_ps(ps);
    }
  }
}

}  // namespace

pb::ProfilePartial MeasureStalls(const HostAnalysis& analysis, const Stalls& stalls) {
  pb::ProfilePartial partial;
  MeasureCode(stalls, analysis.KnowsWhenDevicesRest(), partial);
  pb::HostProfile& host = *partial.add_hosts();
  host.set_knows_stall_causes(analysis.KnowsWhenDevicesRest());
  if (host.knows_stall_causes()) MeasureCauses(analysis, stalls, host);
  return partial;
}

}  // namespace tbforge::profile
