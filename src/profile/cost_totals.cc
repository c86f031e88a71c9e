#include "profile/cost_totals.h"

#include <string>
#include <tuple>

#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

auto KeyOfProduct(const pb::ProductTotals& product) {
  return std::tuple<bool, const std::string&, bool, const std::string&, int32_t, bool>(
      product.has_framework_name(), product.framework_name(), product.has_location(),
      product.location(), product.type(), product.is_recomputed());
}

}  // namespace

void AddProduct(const pb::ProductTotals& part, OpTotals& sum) {
  auto& products = sum.products;
  const auto place = std::partition_point(
      products.begin(), products.end(),
      [&](const pb::ProductTotals& one) { return KeyOfProduct(one) < KeyOfProduct(part); });
  if (place != products.end() && KeyOfProduct(*place) == KeyOfProduct(part)) {
    AddTo(*place->mutable_flops(), ValueOf(part.flops()));
    AddTo(*place->mutable_step_flops(), ValueOf(part.step_flops()));
    return;
  }
  products.insert(place, part);
}

void AddOp(const OpTotals& part, OpTotals& sum) {
  sum.calls += part.calls;
  sum.total_ps += part.total_ps;
  sum.self_ps += part.self_ps;
  sum.step_calls += part.step_calls;
  sum.step_self_ps += part.step_self_ps;
  sum.aside_calls += part.aside_calls;
  sum.aside_ps += part.aside_ps;
  sum.uncounted_ps += part.uncounted_ps;
  sum.recompute_ps += part.recompute_ps;
  sum.layout_ps += part.layout_ps;
  sum.padding_ps += part.padding_ps;
  sum.flops += part.flops;
  sum.bytes += part.bytes;
  sum.step_self_ns_squared += part.step_self_ns_squared;
  sum.computes_on_host |= part.computes_on_host;
  sum.is_matmul_known |= part.is_matmul_known;
  sum.has_flops |= part.has_flops;
  sum.has_bytes |= part.has_bytes;
  for (const pb::ProductTotals& product : part.products) AddProduct(product, sum);
  if (part.collective) AddCollective(*part.collective, sum);
}

void AddCollective(const pb::CollectiveTotals& part, OpTotals& sum) {
  if (!sum.collective) {
    sum.collective = std::make_unique<pb::CollectiveTotals>(part);
    return;
  }
  pb::CollectiveTotals& all = *sum.collective;
  if (all.kind() != part.kind()) all.clear_kind();
  if (all.start_name() != part.start_name()) all.clear_start_name();
  if (all.group_size() != part.group_size()) all.clear_group_size();
  if (!part.has_operand_bytes()) all.clear_operand_bytes();
  if (all.has_operand_bytes()) AddTo(*all.mutable_operand_bytes(), ValueOf(part.operand_bytes()));
  if (!part.has_bus_bytes()) all.clear_bus_bytes();
  if (all.has_bus_bytes()) AddTo(*all.mutable_bus_bytes(), ValueOf(part.bus_bytes()));
  all.set_exposed_ps(all.exposed_ps() + part.exposed_ps());
  all.set_async_ps(all.async_ps() + part.async_ps());
  all.set_async_exposed_ps(all.async_exposed_ps() + part.async_exposed_ps());
}

void AddKernel(const KernelTotals& part, KernelTotals& sum) {
  sum.calls += part.calls;
  sum.total_ps += part.total_ps;
  sum.min_ps = std::min(sum.min_ps, part.min_ps);
  sum.max_ps = std::max(sum.max_ps, part.max_ps);
}

void AddRuns(const pb::ProgramTotals& part, pb::ProgramTotals& sum) {
  sum.set_runs(sum.runs() + part.runs());
  if (!part.has_matmul_flops()) sum.clear_matmul_flops();
  if (sum.has_matmul_flops()) AddTo(*sum.mutable_matmul_flops(), ValueOf(part.matmul_flops()));
  if (!part.has_flops()) sum.clear_flops();
  if (sum.has_flops()) AddTo(*sum.mutable_flops(), ValueOf(part.flops()));
  if (!part.has_bytes()) sum.clear_bytes();
  if (sum.has_bytes()) AddTo(*sum.mutable_bytes(), ValueOf(part.bytes()));
}

}  // namespace tbforge::profile
