#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/parallel_sort.h"
#include "profile/cost_totals.h"
#include "profile/measure/measure.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {

std::vector<OpTotals> MeasureOps(const HostAnalysis& analysis, WorkerPool& pool) {
  const OpCatalogue& catalogue = analysis.timeline.catalogue;
  const std::vector<OpSpread> spreads =
      SpreadOverSteps(analysis.times, analysis.steps, catalogue.ops.size(), pool);
  std::vector<OpTotals> ops;
  ops.reserve(catalogue.ops.size());
  for (size_t i = 0; i < catalogue.ops.size(); ++i) {
    OpTotals& totals = ops.emplace_back(OpTotals{catalogue.ops[i]});
    totals.step_calls = spreads[i].runs;
    totals.step_self_ps = spreads[i].sum_ps;
    totals.step_self_ns_squared = spreads[i].sum_ns_squared;
  }
  std::vector<bool> has_run(ops.size());
  for (uint32_t variant = 0; variant < analysis.times.variants.size(); ++variant) {
    const VariantTimes& times = analysis.times.variants[variant];
    if (times.events == 0 && !analysis.times.collectives.contains(variant)) continue;
    const OpVariant& facts = catalogue.variants[variant];
    if (times.events > 0) has_run[facts.op] = true;
    OpTotals& totals = ops[facts.op];
    totals.calls += times.runs;
    totals.total_ps += times.total_ps;
    totals.self_ps += times.self_ps;
    totals.aside_calls += times.aside_runs;
    totals.aside_ps += times.aside_ps;
    totals.computes_on_host |= facts.activity == Activity::kHostCompute;
    MeasureCosts(analysis, variant, totals);
  }
  size_t kept = 0;
  for (size_t i = 0; i < ops.size(); ++i) {
    if (has_run[i]) std::swap(ops[kept++], ops[i]);
  }
  ops.resize(kept);
  return ops;
}

std::vector<KernelTotals> MeasureKernels(const HostAnalysis& analysis, WorkerPool& pool) {
  const OpCatalogue& catalogue = analysis.timeline.catalogue;
  std::vector<KernelTotals> kernels;
  kernels.reserve(catalogue.variants.size());
  for (uint32_t i = 0; i < catalogue.variants.size(); ++i) {
    const OpVariant& variant = catalogue.variants[i];
    if (variant.launch_parameters.empty()) continue;
    const Op& op = catalogue.OpOf(i);
    const VariantTimes& times = analysis.times.variants[i];
    const bool is_unclaimed = op.name == variant.kernel_name && op.type.empty();
    kernels.push_back({variant.kernel_name, op.module, is_unclaimed ? "" : op.name,
                       variant.launch_parameters, times.events, times.total_ps, times.min_ps,
                       times.max_ps});
  }
  ParallelSort(
      kernels, [](const KernelTotals& a, const KernelTotals& b) { return a.key() < b.key(); },
      pool);
  size_t distinct = 0;
  for (const KernelTotals& kernel : kernels) {
    if (distinct > 0 && kernels[distinct - 1].key() == kernel.key()) {
      AddKernel(kernel, kernels[distinct - 1]);
    } else {
      kernels[distinct++] = kernel;
    }
  }
  kernels.resize(distinct);
  return kernels;
}

}  // namespace tbforge::profile
