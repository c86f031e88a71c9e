#include "analysis/measure.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/types/span.h"
#include "analysis/candidates.h"
#include "analysis/cause_book.h"
#include "analysis/extract/excerpts.h"
#include "analysis/extract/pack.h"
#include "analysis/graph/graph.h"
#include "analysis/host_totals.h"
#include "analysis/op_costs.h"
#include "analysis/op_sums.h"
#include "analysis/steps.h"
#include "analysis/sweep.h"
#include "base/intervals.h"
#include "base/statistics.h"
#include "capture/ledger.h"
#include "capture/merge.h"
#include "memory/measure.h"
#include "memory/model.h"
#include "model/cause.h"
#include "model/timeline.h"
#include "proto/op_store.pb.h"
#include "proto/step_graph.pb.h"
#include "proto/timeline_extract.pb.h"
#include "store/columns.h"
#include "store/op_store.h"
#include "store/wide_sum.h"

namespace tbforge::profile {
namespace {

using store::At;

void AddStepShares(absl::Span<const OpShare> shares, pb::OpColumns& ops) {
  for (const OpShare& share : shares) {
    const auto ns = static_cast<uint64_t>((share.self_ps + 500) / 1000);
    store::Add(ops.mutable_step_calls(), ops.rows(), share.op, share.runs);
    store::Add(ops.mutable_step_self_ps(), ops.rows(), share.op, share.self_ps);
    store::AddWide(ops.mutable_step_self_ns_squared(), ops.rows(), share.op,
                   absl::uint128(ns) * ns);
  }
}

// The ops are summed over hosts, so this is all that tells a host with more work from a slower one.
void StoreStepWork(const pb::OpStore& store, pb::HostProfile& host) {
  constexpr double kMostUncountedPercent = 10;  // Beyond it, equal FLOPs need not be equal work.
  const pb::OpColumns& ops = store.ops();
  double all_ps = 0;
  double uncounted_ps = 0;
  absl::uint128 flops = 0;
  for (uint32_t op = 0; op < ops.rows(); ++op) {
    const int64_t step_calls = At(ops.step_calls(), op);
    if (step_calls == 0 || At(ops.calls(), op) <= 0 ||
        std::ranges::binary_search(store.collectives().op(), op))
      continue;
    host.set_step_op_calls(host.step_op_calls() + step_calls);
    if (!ops.flops().empty())
      flops += store::WideAt(ops.flops(), op) / At(ops.calls(), op) * step_calls;
    all_ps += static_cast<double>(At(ops.self_ps(), op));
    uncounted_ps += static_cast<double>(At(ops.uncounted_ps(), op));
  }
  for (size_t product = 0; product < store.products().rows() && ops.flops().empty(); ++product)
    flops += store::WideAt(store.products().step_flops(), product);
  if (Percent(uncounted_ps, all_ps) <= kMostUncountedPercent)
    SetTo(*host.mutable_step_flops(), flops);
}

pb::HostProfile::StepOrigin OriginOf(const HostAnalysis& analysis) {
  const Steps& steps = analysis.steps;
  if (steps.steps.empty()) return pb::HostProfile::NO_STEPS;
  if (steps.origin == Candidates::kDeviceSteps) return pb::HostProfile::DEVICE;
  return steps.has_numbers ? pb::HostProfile::MARKER : pb::HostProfile::INFERRED;
}

void DescribeHost(const HostAnalysis& analysis, pb::HostProfile& host) {
  host.set_step_origin(OriginOf(analysis));
  host.set_main_step_name(std::string(analysis.steps.main_name));
  host.set_is_truncated(analysis.steps.is_truncated);
  host.set_knows_stall_causes(analysis.KnowsWhenDevicesRest());
  for (const RanProgram& program : analysis.timeline.programs)
    host.set_job_device_count(std::max(host.job_device_count(), program.facts->device_count));
  host.set_unanswered_launches(host.unanswered_launches() + analysis.steps.unanswered_launches);
}

// These say which host a graph or an extract belongs to, and which hosts keep theirs.
void Sign(const pb::HostProfile& host, pb::HostGraph& graph, pb::HostExtract& extract) {
  const HostLedger ledger(host);
  std::vector<int64_t> own_ps;
  int64_t longest_ps = 0;
  for (uint32_t i = 0; i < ledger.size(); ++i) {
    const StepView step = ledger[i];
    if (!step.is_main()) continue;
    own_ps.push_back(step.Sum(~kWaitingForHosts));
    longest_ps = std::max(longest_ps, step.wall_ps());
  }
  extract.set_longest_step_ps(longest_ps);
  if (!own_ps.empty())
    graph.set_own_ps(std::reduce(own_ps.begin(), own_ps.end()) / std::ssize(own_ps));
  if (!own_ps.empty()) extract.set_own_ps(HighMedian(own_ps));
  const auto sign = [&host](auto& part) {
    part.set_host(host.name());
    part.set_folder(host.folder());
    part.set_capture(host.capture());
    part.set_event_count(host.event_count());
  };
  sign(graph);
  sign(extract);
}

memory::MeasuredHost MeasureMemory(const HostAnalysis& analysis) {
  const Timeline& timeline = analysis.timeline;
  if (timeline.allocators.empty()) return {};
  std::vector<absl::Span<const memory::Event>> pieces;
  for (const Track& track : timeline.tracks)
    pieces.insert(pieces.end(), track.memory.begin(), track.memory.end());
  std::vector<Interval> steps;
  steps.reserve(analysis.steps.steps.size());
  for (const Step& step : analysis.steps.steps) steps.push_back(step.host);
  return memory::MeasureHost(
      timeline.allocators, pieces,
      [&](const memory::Event& event) { return timeline.source->Describe(event); }, steps);
}

void FreeSpans(HostAnalysis& analysis) {
  for (Track& track : analysis.timeline.tracks) track = {track.name, track.role, track.device};
  analysis.attribution = {};
  ReturnFreeHeapIfLarge(analysis.timeline);
}

}  // namespace

pb::ProfilePartial Measure(HostAnalysis& analysis, WorkerPool& pool, WithTimeline with_timeline) {
  Timeline& timeline = analysis.timeline;
  pb::OpStore& store = *timeline.catalogue.store;
  pb::ProfilePartial partial;
  pb::HostProfile& host = *partial.add_hosts() = timeline.host;
  pb::HostGraph& graph = *partial.add_graphs();
  pb::HostExtract& extract = *partial.add_extracts();
  DescribeHost(analysis, host);
  StoreCompilations(analysis, host);
  StoreInputStages(timeline, host);

  HostStates states;
  Swept swept;
  std::vector<Excerpt> excerpts;
  memory::MeasuredHost memory;
  const auto add_step = [&](int32_t step, absl::Span<const OpShare> shares) {
    if (analysis.steps.IsSteady(step)) AddStepShares(shares, *store.mutable_ops());
  };
  pool.Run({[&] { memory = MeasureMemory(analysis); },
            [&] { graph = BuildGraphs(analysis, states, pool); },
            [&] {
              if (with_timeline == WithTimeline::kYes)
                excerpts = CutExcerpts(analysis, states, pool);
            },
            [&] { swept = Sweep(analysis, add_step, states, pool); }});
  FreeSpans(analysis);

  for (pb::AllocatorProfile& allocator : memory.allocators)
    *host.add_allocators() = std::move(allocator);
  const CauseBook causes(analysis, states, swept, host);
  for (pb::StepGraph& run : *graph.mutable_runs()) {
    for (uint32_t& state : *run.mutable_cause()) state = causes.Of(state);
  }
  StoreDevices(timeline, swept, host);
  StoreCode(analysis, swept, partial);
  pb::KernelColumns kernels;
  pool.Run({[&] { extract = PackExtract(std::move(excerpts), analysis, causes, host); },
            [&] { StorePrograms(timeline, swept, pool, partial); },
            [&] { StoreOps(timeline.catalogue, swept, pool); },
            [&] { kernels = ListKernels(timeline.catalogue, swept); },
            [&] { causes.WriteSteps(swept, host); }});
  std::vector<bool> has_run(store.ops().rows());
  for (size_t i = 0; i < swept.variants.size(); ++i) {
    if (swept.variants[i].events > 0) has_run[timeline.catalogue.variants[i].op] = true;
  }
  swept = {};  // Sorting the kernels would otherwise make the peak of memory.
  store::Consolidate(kernels, pool);
  *store.mutable_kernels() = std::move(kernels);
  for (size_t i = 0; i < memory.peak_by_step.size() && host.allocators_size() > 0; ++i)
    host.mutable_steps()->add_peak_bytes(memory.peak_by_step[i].value_or(-1));
  StoreStepWork(store, host);
  Sign(host, graph, extract);
  for (pb::FunctionTotals& function : timeline.functions)
    *partial.add_functions() = std::move(function);

  FollowOpRows(store::KeepOps(has_run, store), graph);
  partial.set_allocated_store(timeline.catalogue.store.release());
  return partial;
}

}  // namespace tbforge::profile
