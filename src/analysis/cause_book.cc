#include "analysis/cause_book.h"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "analysis/host_view.h"
#include "analysis/steps.h"
#include "analysis/user_code.h"
#include "base/python_paths.h"
#include "model/cause.h"
#include "model/label.h"

namespace tbforge::profile {
namespace {

// By node: the node that answers for its stalls. An annotation or function answers for its own if a
// reader would notice them, and if they are a good part of its caller's. Otherwise its caller does,
// so that many small callees make one cause. Node 0 stands for Python that nothing names.
std::vector<uint32_t> FindBlamedNodes(const UserCode& code, const HostStates& states,
                                      const Swept& swept) {
  constexpr double kNoticedShareOfWall = 0.005;
  constexpr int64_t kNoticedPs = 10'000'000'000;
  constexpr double kShareOfCaller = 0.25;
  std::vector<int64_t> own_ps(code.nodes.size());
  double wall_ps = 0;
  for (size_t window = 0; window < swept.ledger.size() && own_ps.size() > 1; ++window) {
    for (const LedgerRow& row : swept.ledger[window].Unpack()) {
      wall_ps += static_cast<double>(row.ps);
      if (const HostState& state = states[row.state]; state.cause == Cause::kCode)
        own_ps[state.node] += row.ps;
    }
  }
  std::vector<int64_t> with_callees = own_ps;
  for (size_t node = own_ps.size() - 1; node > 0; --node)
    with_callees[code.nodes[node].parent] += with_callees[node];

  std::vector<uint32_t> blamed(own_ps.size());
  for (auto node = static_cast<uint32_t>(own_ps.size() - 1); node > 0; --node) {
    const uint32_t parent = code.nodes[node].parent;
    const auto own = static_cast<double>(own_ps[node]);
    const bool is_noticed = own >= kNoticedShareOfWall * wall_ps || own_ps[node] >= kNoticedPs;
    // What is hidden behind the devices' work today may be a stall once they are faster.
    const bool is_long = parent == 0 && static_cast<double>(code.nodes[node].total_ps) >=
                                            kNoticedShareOfWall * wall_ps;
    if (is_long ||
        (is_noticed &&
         (parent == 0 || own > kShareOfCaller * static_cast<double>(with_callees[parent])))) {
      blamed[node] = node;
    } else {
      own_ps[parent] += own_ps[node];
    }
  }
  for (size_t node = 1; node < blamed.size(); ++node) {
    if (blamed[node] == 0) blamed[node] = blamed[code.nodes[node].parent];
  }
  return blamed;
}

struct NamedCause {
  Cause kind = Cause::kUnknown;
  absl::string_view subject;
  std::string location;
  absl::string_view caller;

  auto fields() const { return std::tie(kind, subject, location, caller); }
  bool operator<(const NamedCause& other) const { return fields() < other.fields(); }
  bool operator==(const NamedCause& other) const { return fields() == other.fields(); }
};

// The outermost of the user's code around `node`. A library's function, such as `sleep`, says
// little without the loop that calls it.
absl::string_view CallerOf(const UserCode& code, uint32_t node) {
  absl::string_view caller =
      code.nodes[node].frame.kind == Label::kLibrary ? code.nodes[0].frame.name : "";
  for (uint32_t above = code.nodes[node].parent; above != 0; above = code.nodes[above].parent) {
    if (code.nodes[above].frame.kind != Label::kLibrary) caller = code.nodes[above].frame.name;
  }
  return caller;
}

std::optional<uint32_t> OpByOpNodeAround(const UserCode& code, uint32_t node) {
  if (node == 0) return code.nodes[0].runs_op_by_op ? std::optional(0U) : std::nullopt;
  for (; node != 0; node = code.nodes[node].parent) {
    if (code.nodes[node].runs_op_by_op) return node;
  }
  return std::nullopt;
}

// A library's function is placed in the user's function that calls it. A script's top level is too
// vague for that, and a library that runs the loop, such as a trainer, was called only once.
std::string PlaceOfStall(const UserCode& code, uint32_t node) {
  const Label& own = code.nodes[node].frame;
  const Label& around = code.FunctionAround(node);
  const bool is_library = own.kind == Label::kLibrary && IsInInstalledPackage(own.file);
  const bool is_own =
      is_library && own.line > 0 &&
      (around.name == "<module>" || std::ranges::count(code.nodes, node, &CodeNode::parent) > 0);
  return (is_own ? own : around).Location();
}

NamedCause NameState(const HostAnalysis& analysis, absl::Span<const uint32_t> blamed,
                     const HostState& state) {
  constexpr CauseSet kNeedNoName =
      kDeviceWork | CauseSet{Cause::kOtherDevices, Cause::kBarrier, Cause::kHostOps,
                             Cause::kLaunch,       Cause::kCall,    Cause::kKernelGap,
                             Cause::kProfiler};
  constexpr CauseSet kDispatching = {Cause::kCode, Cause::kCall, Cause::kLaunch};
  const UserCode& code = analysis.code;
  const auto in_code = [&](Cause kind, uint32_t node) -> NamedCause {
    return {kind, node == 0 ? "" : code.nodes[node].frame.name,
            code.FunctionAround(node).Location(), CallerOf(code, node)};
  };
  if (!analysis.KnowsWhenDevicesRest() &&
      (kWaitingForDevices | CauseSet{Cause::kCode, Cause::kCall}).Has(state.cause))
    return {Cause::kUntraced};
  if (const std::optional<uint32_t> node = OpByOpNodeAround(code, state.node);
      node && kDispatching.Has(state.cause))
    return in_code(Cause::kEagerOps, *node);
  if (state.cause == Cause::kCode) {
    const uint32_t node = blamed[state.node];
    NamedCause stall = in_code(node == 0 ? Cause::kUnknown : Cause::kCode, node);
    stall.location = PlaceOfStall(code, node);
    return stall;
  }
  if (kNeedNoName.Has(state.cause)) return {state.cause};
  // The collector stops whichever function allocates just then, so only the loop is its place.
  if (state.cause == Cause::kGarbageCollection) return in_code(state.cause, 0);
  NamedCause named = in_code(state.cause, state.node);
  if (state.detail == HostState::kNoDetail) return named;
  const bool is_in_annotation =
      state.node != 0 && code.nodes[state.node].frame.kind == Label::kAnnotation;
  named.caller = is_in_annotation ? named.subject : code.FunctionAround(state.node).name;
  named.subject = kCompiling.Has(state.cause) ? analysis.compilings[state.detail].function
                                              : analysis.timeline.labels[state.detail].name;
  return named;
}

// Starts are compared on one side, host or device, since a device can lag by many steps.
int64_t PeriodPs(absl::Span<const Step> steps, size_t step) {
  if (step + 1 == steps.size() || !steps[step + 1].is_complete()) return -1;
  const Step& own = steps[step];
  const Step& next = steps[step + 1];
  const auto starts_on_host = [](const Step& one) { return one.active.start == one.host.start; };
  if (starts_on_host(own) == starts_on_host(next) || own.host.empty() || next.host.empty())
    return next.active.start - own.active.start;
  return next.host.start - own.host.start;
}

// Those of one step. Rows of one cause become one.
void AppendRows(std::vector<std::pair<uint32_t, int64_t>>& rows, pb::StepColumns& columns) {
  std::ranges::sort(rows);
  const int before = columns.row_ps_size();
  for (const auto& [cause, ps] : rows) {
    if (columns.row_ps_size() == before || *columns.row_cause().rbegin() != cause) {
      columns.add_row_cause(cause);
      columns.add_row_ps(0);
    }
    *columns.mutable_row_ps()->rbegin() += ps;
  }
  columns.add_row_count(columns.row_ps_size() - before);
}

void DescribeSteps(const HostAnalysis& analysis, pb::StepColumns& columns) {
  const std::vector<Step>& steps = analysis.steps.steps;
  const auto count = static_cast<int>(steps.size());
  for (auto* column : {columns.mutable_number(), columns.mutable_duration_ps(),
                       columns.mutable_period_ps(), columns.mutable_host_ps()})
    column->Reserve(count);
  absl::flat_hash_map<absl::string_view, uint32_t> names;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    const auto [name, is_new] =
        names.try_emplace(analysis.timeline.labels[step.label].name, names.size());
    if (is_new) columns.add_names(std::string(name->first));
    columns.add_number(step.number);
    columns.add_name(name->second);
    columns.add_role(step.role);
    columns.add_duration_ps(step.active.length());
    columns.add_period_ps(PeriodPs(steps, i));
    columns.add_host_ps(step.host.empty() ? -1 : step.host.length());
  }
  columns.mutable_wall_ps()->Resize(count, 0);
  for (size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    columns.mutable_wall_ps()->at(step.pause_owner) += step.active.start - step.turn.start;
    columns.mutable_wall_ps()->at(static_cast<int>(i)) += step.turn.end - step.active.start;
  }
}

}  // namespace

CauseBook::CauseBook(const HostAnalysis& analysis, const HostStates& states, const Swept& swept,
                     pb::HostProfile& host)
    : analysis_(analysis), states_(states) {
  const std::vector<uint32_t> blamed = FindBlamedNodes(analysis.code, states, swept);
  std::vector<NamedCause> named;
  named.reserve(states.size() + 1);
  for (uint32_t state = 0; state < states.size(); ++state)
    named.push_back(NameState(analysis, blamed, states[state]));
  named.push_back({Cause::kStartUp});
  std::vector<NamedCause> distinct = named;
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  for (const NamedCause& one : named)
    cause_of_state_.push_back(std::lower_bound(distinct.begin(), distinct.end(), one) -
                              distinct.begin());
  start_up_ = cause_of_state_.back();
  for (const NamedCause& one : distinct) {
    pb::LedgerCause& cause = *host.add_causes();
    cause.set_kind(static_cast<uint32_t>(one.kind));
    cause.set_subject(std::string(one.subject));
    cause.set_location(one.location);
    cause.set_caller(std::string(one.caller));
  }
}

void CauseBook::WriteSteps(Swept& swept, pb::HostProfile& host) const {
  const std::vector<Step>& steps = analysis_.steps.steps;
  if (steps.empty()) {
    for (const PackedRows& window : swept.ledger) {
      for (const LedgerRow& row : window.Unpack()) {
        host.set_active_ps(host.active_ps() + row.ps);
        if (kLoading.Has(states_[row.state].cause))
          host.set_input_wait_ps(host.input_wait_ps() + row.ps);
      }
    }
    return;
  }
  pb::StepColumns& columns = *host.mutable_steps();
  DescribeSteps(analysis_, columns);
  size_t row_count = 0;
  for (const PackedRows& window : swept.ledger) row_count += window.size();
  columns.mutable_row_cause()->Reserve(static_cast<int>(row_count));
  columns.mutable_row_ps()->Reserve(static_cast<int>(row_count));

  // A step's rows may come in several windows, so each step is written once a later window has
  // begun beyond it.
  std::vector<LedgerRow> pending;
  std::vector<std::pair<uint32_t, int64_t>> own;
  const auto write_until = [&](size_t end) {
    std::ranges::stable_sort(pending, {}, &LedgerRow::step);
    auto row = pending.begin();
    for (size_t step = columns.row_count_size(); step < end; ++step) {
      own.clear();
      for (; row != pending.end() && std::cmp_equal(row->step, step); ++row) {
        const bool is_set_up =
            steps[step].is_start_up &&
            CauseSet{Cause::kLaunch, Cause::kAllocator}.Has(states_[row->state].cause);
        own.emplace_back(2 * (is_set_up ? start_up_ : Of(row->state)) + row->is_pause, row->ps);
      }
      AppendRows(own, columns);
    }
    pending.erase(pending.begin(), row);
  };
  for (PackedRows& window : swept.ledger) {
    const std::vector<LedgerRow> rows = std::exchange(window, {}).Unpack();
    // Only a pause that is carried over validation lets a window begin with a later step than one
    // that is yet to come.
    if (!rows.empty() && steps[rows[0].step].is_main() && !rows[0].is_pause &&
        steps[std::max(rows[0].step - 1, 0)].is_main())
      write_until(rows[0].step);
    pending.insert(pending.end(), rows.begin(), rows.end());
  }
  write_until(steps.size());
}

}  // namespace tbforge::profile
