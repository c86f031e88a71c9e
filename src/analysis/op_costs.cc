#include "analysis/op_costs.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/numeric/int128.h"
#include "absl/strings/string_view.h"
#include "analysis/op_sums.h"
#include "base/statistics.h"
#include "capture/merge.h"
#include "hlo/collective.h"
#include "model/cause.h"
#include "model/op_cost.h"
#include "model/program.h"
#include "store/columns.h"
#include "store/op_store.h"
#include "store/wide_sum.h"

namespace tbforge::profile {
namespace {

using store::At;

void AddProduct(const OpCatalogue& catalogue, const FusedProduct& product, bool is_own,
                const OpVariant& variant, const VariantSums& sums, pb::ProductColumns& products) {
  if (product.matmul_flops == 0) return;
  const pb::OpColumns& ops = catalogue.ops();
  products.set_rows(products.rows() + 1);
  products.add_op(variant.op);
  // Most products have the names of their op, which spares a search.
  const bool has_ops_scope =
      is_own || product.framework_name == catalogue.Text(ops.framework_name(), variant.op);
  const bool has_ops_line =
      is_own || product.location == catalogue.Text(ops.location(), variant.op);
  products.add_scope(has_ops_scope ? At(ops.scope(), variant.op)
                                   : catalogue.texts.Find(ScopeOfProduct(product)).value_or(0));
  products.add_location(has_ops_line ? At(ops.location(), variant.op)
                                     : catalogue.texts.Find(product.location).value_or(0));
  products.add_type(static_cast<uint32_t>(product.type));
  products.add_is_recomputed(product.is_recomputed ? 1 : 0);
  store::AppendWide(products.mutable_flops(), absl::uint128(product.matmul_flops) * sums.runs);
  store::AppendWide(products.mutable_step_flops(),
                    absl::uint128(product.matmul_flops) * sums.step_runs);
}

void AddCollective(const OpCatalogue& catalogue, const OpVariant& variant, int64_t runs,
                   const CollectiveSums& sums, pb::CollectiveColumns& collectives) {
  const hlo::Collective call = variant.cost != nullptr && variant.cost->collective
                                   ? *variant.cost->collective
                                   : hlo::Collective();
  const std::optional<uint64_t> bus_bytes = hlo::BusBytesOf(call);
  collectives.set_rows(collectives.rows() + 1);
  collectives.add_op(variant.op);
  collectives.add_kind(catalogue.texts.Find(call.kind).value_or(0));
  collectives.add_start_name(catalogue.texts.Find(call.start_name).value_or(0));
  collectives.add_group_size(static_cast<uint32_t>(call.group_size));
  collectives.add_flags((call.operand_bytes ? 0 : pb::CollectiveColumns::LACKS_BYTES) |
                        (bus_bytes ? 0 : pb::CollectiveColumns::LACKS_BUS_BYTES));
  store::AppendWide(collectives.mutable_operand_bytes(),
                    absl::uint128(call.operand_bytes.value_or(0)) * runs);
  store::AppendWide(collectives.mutable_bus_bytes(), absl::uint128(bus_bytes.value_or(0)) * runs);
  collectives.add_exposed_ps(sums.exposed_ps);
  collectives.add_async_ps(sums.async_ps);
  collectives.add_async_exposed_ps(sums.async_exposed_ps);
}

void AddVariant(const OpCatalogue& catalogue, const OpVariant& variant, const VariantSums& sums) {
  pb::OpColumns& ops = *catalogue.store->mutable_ops();
  const auto add = [&](store::Column<int64_t>* column, int64_t amount) {
    store::Add(column, ops.rows(), variant.op, amount);
  };
  if (variant.is_compiling) return add(ops.mutable_compile_ps(), sums.self_ps);
  add(ops.mutable_calls(), sums.runs);
  add(ops.mutable_total_ps(), sums.total_ps);
  add(ops.mutable_self_ps(), sums.self_ps);
  add(ops.mutable_other_calls(), sums.other_runs);
  add(ops.mutable_other_ps(), sums.other_ps);

  const OpCost& cost = variant.KnownCost();
  const uint32_t flags = (variant.cause == Cause::kHostOps ? pb::OpColumns::HOLDS_UP_DEVICES : 0) |
                         (cost.flops ? pb::OpColumns::KNOWS_FLOPS : 0) |
                         (cost.bytes ? pb::OpColumns::KNOWS_BYTES : 0) |
                         (cost.matmul_flops ? pb::OpColumns::KNOWS_PRODUCTS : 0);
  if (flags != 0) store::CellAt(ops.mutable_flags(), ops.rows(), variant.op) |= flags;
  if (!cost.matmul_flops && !cost.is_elsewhere &&
      (kComputing.Has(variant.cause) || variant.cause == Cause::kHostOps))
    add(ops.mutable_uncounted_ps(), sums.self_ps);
  if (variant.cost == nullptr) return;

  store::AddWide(ops.mutable_flops(), ops.rows(), variant.op,
                 absl::uint128(cost.flops.value_or(0)) * sums.runs);
  store::AddWide(ops.mutable_bytes(), ops.rows(), variant.op,
                 absl::uint128(cost.bytes.value_or(0)) * sums.runs);
  if (cost.is_recomputed) add(ops.mutable_recompute_ps(), sums.self_ps);
  if (cost.changes_only_layout) add(ops.mutable_layout_ps(), sums.self_ps);
  add(ops.mutable_padding_ps(),
      static_cast<int64_t>(cost.padding_share * static_cast<double>(sums.self_ps)));
  if (!cost.matmul_flops) return;
  pb::ProductColumns& products = *catalogue.store->mutable_products();
  for (const FusedProduct& product : cost.products)
    AddProduct(catalogue, product, false, variant, sums, products);
  if (cost.products.empty())
    AddProduct(catalogue, {"", "", *cost.matmul_flops, cost.matmul_type, cost.is_recomputed}, true,
               variant, sums, products);
}

// What the ops of one program did on one host.
class ProgramTally {
 public:
  void Add(const OpVariant& variant, const VariantSums& sums) {
    has_run_ = true;
    if (variant.runs_once) runs_by_op_[variant.op] += sums.runs;
    const OpCost& cost = variant.KnownCost();
    if (cost.is_elsewhere) return;
    const auto add = [&sums](std::optional<uint64_t> amount, std::optional<absl::uint128>& sum) {
      sum = amount && sum ? std::optional(*sum + absl::uint128(*amount) * sums.runs) : std::nullopt;
    };
    add(cost.matmul_flops, matmul_flops_);
    add(cost.flops, flops_);
    add(cost.bytes, bytes_);
  }

  bool has_run() const { return has_run_; }

  pb::ProgramTotals Totals(bool has_all_ops) const {
    pb::ProgramTotals totals;
    // The profile's edges cut some ops off, and a library's kernels can pass for several runs.
    std::vector<int64_t> runs;
    for (const auto& [op, count] : runs_by_op_) runs.push_back(count);
    if (runs.empty()) return totals;
    totals.set_runs(LowMedian(std::move(runs)));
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

void StorePrograms(const Timeline& timeline, const Swept& swept, WorkerPool& pool,
                   pb::ProfilePartial& partial) {
  const OpCatalogue& catalogue = timeline.catalogue;
  std::vector<ProgramTally> tallies(timeline.programs.size());
  absl::flat_hash_set<absl::string_view> with_unnamed_kernels;
  for (uint32_t i = 0; i < catalogue.variants.size() && !tallies.empty(); ++i) {
    const OpVariant& variant = catalogue.variants[i];
    const uint32_t place = At(catalogue.ops().place(), variant.op);
    if (swept.variants[i].events == 0 || place == pb::OpColumns::HELPER_CORE) continue;
    if (variant.cause == Cause::kUnknownOp)
      with_unnamed_kernels.insert(catalogue.Text(catalogue.ops().module(), variant.op));
    if (variant.program >= 0 && (place == pb::OpColumns::DEVICE) == timeline.has_accelerator())
      tallies[variant.program].Add(variant, swept.variants[i]);
  }
  std::map<std::pair<absl::string_view, uint64_t>, std::pair<const Program*, pb::ProgramTotals>>
      by_key;
  for (size_t i = 0; i < tallies.size(); ++i) {
    const Program& program = *timeline.programs[i].facts;
    const bool has_unnamed_kernels = with_unnamed_kernels.contains(timeline.programs[i].name);
    if (!tallies[i].has_run() && !has_unnamed_kernels) continue;
    const pb::ProgramTotals totals = tallies[i].Totals(!has_unnamed_kernels);
    const auto [entry, is_new] =
        by_key.try_emplace({program.facts.module(), program.digest}, &program, totals);
    if (!is_new) AddRuns(totals, entry->second.second);
  }
  std::vector<const Program*> programs;
  for (auto& [key, entry] : by_key) {
    programs.push_back(entry.first);
    *partial.add_programs() = std::move(entry.second);
  }
  pool.ForEach(programs.size(), [&](size_t i) {
    pb::ProgramTotals& totals = *partial.mutable_programs(static_cast<int>(i));
    totals.set_digest(programs[i]->digest);
    *totals.mutable_facts() = programs[i]->facts;
  });
}

void StoreOps(const OpCatalogue& catalogue, const Swept& swept, WorkerPool& pool) {
  for (size_t i = 0; i < catalogue.variants.size(); ++i) {
    if (swept.variants[i].events > 0)
      AddVariant(catalogue, catalogue.variants[i], swept.variants[i]);
  }
  for (const auto& [variant, sums] : swept.collectives)
    AddCollective(catalogue, catalogue.variants[variant], swept.variants[variant].runs, sums,
                  *catalogue.store->mutable_collectives());
  store::Consolidate(*catalogue.store->mutable_products(), pool);
  store::Consolidate(*catalogue.store->mutable_collectives(), pool);
}

pb::KernelColumns ListKernels(const OpCatalogue& catalogue, const Swept& swept) {
  const pb::OpColumns& ops = catalogue.ops();
  const auto rows = static_cast<uint32_t>(std::ranges::count_if(
      catalogue.variants, [](const OpVariant& variant) { return variant.launch_parameters != 0; }));
  pb::KernelColumns kernels;
  kernels.set_rows(rows);
  size_t row = 0;
  for (size_t i = 0; i < catalogue.variants.size(); ++i) {
    const OpVariant& variant = catalogue.variants[i];
    if (variant.launch_parameters == 0) continue;
    const VariantSums& sums = swept.variants[i];
    const bool is_unclaimed =
        At(ops.name(), variant.op) == variant.kernel && At(ops.type(), variant.op) == 0;
    store::Add(kernels.mutable_name(), rows, row, variant.kernel);
    store::Add(kernels.mutable_module(), rows, row, At(ops.module(), variant.op));
    store::Add(kernels.mutable_op_name(), rows, row, is_unclaimed ? 0 : At(ops.name(), variant.op));
    store::Add(kernels.mutable_launch_parameters(), rows, row, variant.launch_parameters);
    store::Add(kernels.mutable_calls(), rows, row, sums.events);
    store::Add(kernels.mutable_total_ps(), rows, row, sums.total_ps);
    store::Add(kernels.mutable_min_ps(), rows, row, sums.min_ps);
    store::Add(kernels.mutable_max_ps(), rows, row++, sums.max_ps);
  }
  return kernels;
}

}  // namespace tbforge::profile
