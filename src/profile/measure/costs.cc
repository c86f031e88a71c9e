// Multiplies the cost of each op and program by its runs.
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "profile/cost_totals.h"
#include "profile/measure/measure.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

void MeasureProduct(const FusedProduct& product, const Op& op, const VariantTimes& times,
                    OpTotals& totals) {
  if (product.matmul_flops == 0) return;
  pb::ProductTotals part;
  if (product.framework_name != op.framework_name)
    part.set_framework_name(std::string(product.framework_name));
  if (product.location != op.location) part.set_location(std::string(product.location));
  part.set_type(static_cast<int32_t>(product.type));
  part.set_is_recomputed(product.is_recomputed);
  AddTo(*part.mutable_flops(), absl::uint128(product.matmul_flops) * times.runs);
  AddTo(*part.mutable_step_flops(), absl::uint128(product.matmul_flops) * times.step_runs);
  AddProduct(part, totals);
}

void MeasureCollective(const hlo::Collective& call, int64_t runs, const CollectiveTimes& times,
                       OpTotals& totals) {
  pb::CollectiveTotals part;
  part.set_kind(std::string(call.kind));
  part.set_start_name(std::string(call.start_name));
  part.set_group_size(call.group_size);
  if (call.operand_bytes)
    AddTo(*part.mutable_operand_bytes(), absl::uint128(*call.operand_bytes) * runs);
  if (const std::optional<uint64_t> bytes = hlo::BusBytesOf(call))
    AddTo(*part.mutable_bus_bytes(), absl::uint128(*bytes) * runs);
  part.set_exposed_ps(times.exposed_ps);
  part.set_async_ps(times.async_ps);
  part.set_async_exposed_ps(times.async_exposed_ps);
  AddCollective(part, totals);
}

// What the ops of one program did on one host.
class ProgramTally {
 public:
  void Add(const OpVariant& variant, const VariantTimes& times) {
    has_run_ = true;
    if (variant.runs_once) runs_by_op_[variant.op] += times.runs;
    if (variant.cost.is_elsewhere) return;
    const auto add = [&times](std::optional<uint64_t> amount, std::optional<absl::uint128>& sum) {
      sum =
          amount && sum ? std::optional(*sum + absl::uint128(*amount) * times.runs) : std::nullopt;
    };
    add(variant.cost.matmul_flops, matmul_flops_);
    add(variant.cost.flops, flops_);
    add(variant.cost.bytes, bytes_);
  }

  bool has_run() const { return has_run_; }

  pb::ProgramTotals Totals(bool has_all_ops) const {
    pb::ProgramTotals totals;
    // The profile's edges cut some ops off, and a library's kernels can pass for several runs.
    std::vector<int64_t> runs;
    for (const auto& [op, count] : runs_by_op_) runs.push_back(count);
    std::ranges::sort(runs);
    if (runs.empty()) return totals;
    totals.set_runs(runs[(runs.size() - 1) / 2]);
    if (!has_all_ops) return totals;
    if (matmul_flops_) AddTo(*totals.mutable_matmul_flops(), *matmul_flops_);
    if (flops_) AddTo(*totals.mutable_flops(), *flops_);
    if (bytes_) AddTo(*totals.mutable_bytes(), *bytes_);
    return totals;
  }

 private:
  bool has_run_ = false;
  absl::flat_hash_map<uint32_t, int64_t> runs_by_op_;
  std::optional<absl::uint128> matmul_flops_ = 0;
  std::optional<absl::uint128> flops_ = 0;
  std::optional<absl::uint128> bytes_ = 0;
};

}  // namespace

void MeasureCosts(const HostAnalysis& analysis, uint32_t variant, OpTotals& totals) {
  const OpVariant& facts = analysis.timeline.catalogue.variants[variant];
  const Op& op = analysis.timeline.catalogue.OpOf(variant);
  const VariantTimes& times = analysis.times.variants[variant];
  const OpCost& cost = facts.cost;
  totals.has_flops |= cost.flops.has_value();
  totals.flops += absl::uint128(cost.flops.value_or(0)) * times.runs;
  totals.has_bytes |= cost.bytes.has_value();
  totals.bytes += absl::uint128(cost.bytes.value_or(0)) * times.runs;
  if (cost.matmul_flops) {
    totals.is_matmul_known = true;
    for (const FusedProduct& product : cost.products) MeasureProduct(product, op, times, totals);
    if (cost.products.empty())
      MeasureProduct({op.framework_name, op.location, *cost.matmul_flops, cost.matmul_type,
                      cost.is_recomputed},
                     op, times, totals);
  } else if (!cost.is_elsewhere &&
             (facts.activity == Activity::kCompute || facts.activity == Activity::kHostCompute)) {
    totals.uncounted_ps += times.self_ps;
  }
  if (cost.is_recomputed) totals.recompute_ps += times.self_ps;
  if (cost.changes_only_layout) totals.layout_ps += times.self_ps;
  totals.padding_ps +=
      static_cast<int64_t>(cost.padding_share * static_cast<double>(times.self_ps));
  if (const auto timed = analysis.times.collectives.find(variant);
      timed != analysis.times.collectives.end()) {
    MeasureCollective(cost.collective ? *cost.collective : hlo::Collective(), times.runs,
                      timed->second, totals);
  }
}

pb::ProfilePartial MeasurePrograms(const HostAnalysis& analysis) {
  const Timeline& timeline = analysis.timeline;
  std::vector<ProgramTally> tallies(timeline.programs.size());
  absl::flat_hash_set<absl::string_view> with_unnamed_kernels;
  for (uint32_t i = 0; i < timeline.catalogue.variants.size(); ++i) {
    const OpVariant& variant = timeline.catalogue.variants[i];
    const Op& op = timeline.catalogue.OpOf(i);
    if (analysis.times.variants[i].events == 0 || op.on_helper_core) continue;
    if (variant.is_unattributed) with_unnamed_kernels.insert(op.module);
    if (variant.program >= 0 && op.on_device != timeline.devices.empty())
      tallies[variant.program].Add(variant, analysis.times.variants[i]);
  }
  std::map<std::pair<absl::string_view, uint64_t>, pb::ProgramTotals> by_key;
  for (size_t i = 0; i < tallies.size(); ++i) {
    const Program& program = *timeline.programs[i].facts;
    const bool has_unnamed_kernels = with_unnamed_kernels.contains(timeline.programs[i].name);
    if (!tallies[i].has_run() && !has_unnamed_kernels) continue;
    const pb::ProgramTotals totals = tallies[i].Totals(!has_unnamed_kernels);
    const auto [entry, is_new] =
        by_key.try_emplace({program.facts.module(), program.digest}, totals);
    if (!is_new) AddRuns(totals, entry->second);
    entry->second.set_digest(program.digest);
    *entry->second.mutable_facts() = program.facts;
  }
  pb::ProfilePartial partial;
  for (auto& [key, totals] : by_key) *partial.add_programs() = std::move(totals);
  return partial;
}

}  // namespace tbforge::profile
