#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "profile/measure/measure.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {

pb::ProfilePartial MeasureOps(const HostAnalysis& analysis, WorkerPool& pool) {
  pb::ProfilePartial partial;
  const std::vector<Op>& ops = analysis.timeline.catalogue.ops;
  const std::vector<OpSpread> spreads =
      SpreadOverSteps(analysis.times, analysis.steps, ops.size(), pool);
  std::vector<std::vector<size_t>> variants_by_op(ops.size());
  for (size_t variant = 0; variant < analysis.times.variants.size(); ++variant) {
    if (analysis.times.variants[variant].events == 0 &&
        !analysis.times.collectives.contains(variant))
      continue;
    variants_by_op[analysis.timeline.catalogue.variants[variant].op].push_back(variant);
  }
  for (size_t i = 0; i < ops.size(); ++i) {
    if (std::ranges::none_of(variants_by_op[i], [&](size_t variant) {
          return analysis.times.variants[variant].events > 0;
        }))
      continue;
    pb::OpTotals& totals = *partial.add_ops();
    totals.set_on_device(ops[i].on_device);
    totals.set_module(std::string(ops[i].module));
    totals.set_name(std::string(ops[i].name));
    totals.set_type(std::string(ops[i].type));
    totals.set_framework_name(std::string(ops[i].framework_name));
    totals.set_on_helper_core(ops[i].on_helper_core);
    totals.set_location(std::string(ops[i].location));
    totals.set_step_calls(spreads[i].runs);
    totals.set_step_self_ps(spreads[i].sum_ps);
    AddTo(*totals.mutable_step_self_ns_squared(), spreads[i].sum_ns_squared);
    for (const size_t variant : variants_by_op[i]) {
      const VariantTimes& times = analysis.times.variants[variant];
      const OpVariant& facts = analysis.timeline.catalogue.variants[variant];
      totals.set_calls(totals.calls() + times.runs);
      totals.set_total_ps(totals.total_ps() + times.total_ps);
      totals.set_self_ps(totals.self_ps() + times.self_ps);
      totals.set_aside_calls(totals.aside_calls() + times.aside_runs);
      totals.set_aside_ps(totals.aside_ps() + times.aside_ps);
      if (facts.activity == Activity::kHostCompute) totals.set_computes_on_host(true);
      MeasureCosts(analysis, variant, totals);
    }
  }
  return partial;
}

pb::ProfilePartial MeasureKernels(const HostAnalysis& analysis) {
  pb::ProfilePartial partial;
  using Key =
      std::tuple<absl::string_view, absl::string_view, absl::string_view, absl::string_view>;
  std::vector<std::pair<Key, const VariantTimes*>> kernels;
  const OpCatalogue& catalogue = analysis.timeline.catalogue;
  for (uint32_t i = 0; i < catalogue.variants.size(); ++i) {
    const OpVariant& variant = catalogue.variants[i];
    if (variant.launch_parameters.empty()) continue;
    const Op& op = catalogue.OpOf(i);
    const absl::string_view name = variant.kernel_name;
    const absl::string_view op_name = op.name == name && op.type.empty() ? "" : op.name;
    kernels.emplace_back(Key(name, op.module, op_name, variant.launch_parameters),
                         &analysis.times.variants[i]);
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
  return partial;
}

}  // namespace tbforge::profile
