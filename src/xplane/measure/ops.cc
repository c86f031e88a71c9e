#include <algorithm>
#include <string>
#include <tuple>

#include "xplane/measure/measure.h"
#include "xplane/wide_sum.h"

namespace tbforge::xplane {

void MeasureOps(const Analysis& analysis, WorkerPool& pool, pb::XPlanePartial& partial) {
  const std::vector<Op>& ops = analysis.catalogue.ops;
  const std::vector<OpSpread> spreads = SpreadOverSteps(analysis.times, ops.size(), pool);
  std::vector<std::vector<size_t>> sites_by_op(ops.size());
  for (size_t site = 0; site < analysis.times.sites.size(); ++site) {
    if (analysis.times.sites[site].events == 0) continue;
    sites_by_op[analysis.catalogue.sites[site].op].push_back(site);
  }
  for (size_t i = 0; i < ops.size(); ++i) {
    if (sites_by_op[i].empty()) continue;
    pb::OpTotals& totals = *partial.add_ops();
    totals.set_on_device(ops[i].on_device);
    totals.set_module(std::string(ops[i].module));
    totals.set_name(std::string(ops[i].name));
    totals.set_type(std::string(ops[i].type));
    totals.set_framework_name(std::string(ops[i].framework_name));
    totals.set_step_self_ps(spreads[i].sum_ps);
    AddTo(*totals.mutable_step_self_ns_squared(), spreads[i].sum_ns_squared);
    for (const size_t site : sites_by_op[i]) {
      const SiteTimes& times = analysis.times.sites[site];
      const SiteFacts& facts = analysis.catalogue.sites[site];
      totals.set_calls(totals.calls() + times.runs);
      totals.set_total_ps(totals.total_ps() + times.total_ps);
      totals.set_self_ps(totals.self_ps() + times.self_ps);
      if (facts.flops) AddTo(*totals.mutable_flops(), absl::uint128(*facts.flops) * times.runs);
      if (facts.bytes) AddTo(*totals.mutable_bytes(), absl::uint128(*facts.bytes) * times.runs);
    }
  }
}

void MeasureKernels(const Dump& dump, const Analysis& analysis, pb::XPlanePartial& partial) {
  using Key =
      std::tuple<absl::string_view, absl::string_view, absl::string_view, absl::string_view>;
  std::vector<std::pair<Key, const SiteTimes*>> kernels;
  for (size_t i = 0; i < analysis.timeline.sites.size(); ++i) {
    const Site& site = analysis.timeline.sites[i];
    const Plane& plane = dump.space().planes[site.plane];
    if (plane.kind != PlaneKind::kGpu || site.kernel_details.empty()) continue;
    const Op& op = analysis.catalogue.ops[analysis.catalogue.sites[i].op];
    const absl::string_view name = plane.event_types.entries()[site.event_type].name;
    const absl::string_view op_name = op.name == name && op.type.empty() ? "" : op.name;
    kernels.emplace_back(Key(name, op.module, op_name, site.kernel_details),
                         &analysis.times.sites[i]);
  }
  std::ranges::sort(kernels, {}, [](const auto& kernel) -> const Key& { return kernel.first; });

  pb::KernelTotals* totals = nullptr;
  for (size_t i = 0; i < kernels.size(); ++i) {
    const auto& [key, times] = kernels[i];
    if (i == 0 || key != kernels[i - 1].first) {
      const auto& [name, module, op, details] = key;
      totals = partial.add_kernels();
      totals->set_name(std::string(name));
      totals->set_module(std::string(module));
      totals->set_op(std::string(op));
      totals->set_details(std::string(details));
      totals->set_min_ps(times->min_ps);
    }
    totals->set_calls(totals->calls() + times->events);
    totals->set_total_ps(totals->total_ps() + times->total_ps);
    totals->set_min_ps(std::min(totals->min_ps(), times->min_ps));
    totals->set_max_ps(std::max(totals->max_ps(), times->max_ps));
  }
}

}  // namespace tbforge::xplane
