#include "capture/ops.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "base/statistics.h"

namespace tbforge::profile {
namespace {

using store::At;

RanCollective JoinParts(const Ops& ops, absl::Span<const uint32_t> rows) {
  const pb::CollectiveColumns& all = ops.store.collectives();
  const auto waits = [&](uint32_t row) { return At(all.start_name(), row) != 0; };
  const bool has_start = !std::ranges::all_of(rows, waits);
  RanCollective joined = {.operand_bytes = 0, .bus_bytes = 0};
  int64_t async_ps = 0;
  int64_t async_exposed_ps = 0;
  bool is_first = true;
  for (const uint32_t row : rows) {
    const uint32_t op = At(all.op(), row);
    const bool is_new_op = joined.ops.empty() || joined.ops.back() != op;
    if (is_new_op) joined.ops.push_back(op);
    joined.total_ps += is_new_op ? ops.self_ps(op) : 0;
    joined.exposed_ps += At(all.exposed_ps(), row);
    joined.is_timed_whole &= !waits(row);
    if (waits(row) && has_start) continue;
    joined.calls += is_new_op ? At(ops.columns.calls(), op) : 0;
    if (is_first || ops.self_ps(op) > ops.self_ps(joined.op)) joined.op = op;
    joined.kind =
        is_first || joined.kind == ops.Text(all.kind(), row) ? ops.Text(all.kind(), row) : "";
    joined.group_size =
        is_first || joined.group_size == At(all.group_size(), row) ? At(all.group_size(), row) : 0;
    is_first = false;
    if ((At(all.flags(), row) & pb::CollectiveColumns::LACKS_BYTES) != 0)
      joined.operand_bytes.reset();
    if ((At(all.flags(), row) & pb::CollectiveColumns::LACKS_BUS_BYTES) != 0)
      joined.bus_bytes.reset();
    if (joined.operand_bytes) *joined.operand_bytes += Ops::SumWide(all.operand_bytes(), row);
    if (joined.bus_bytes) *joined.bus_bytes += Ops::SumWide(all.bus_bytes(), row);
    async_ps += At(all.async_ps(), row);
    async_exposed_ps += At(all.async_exposed_ps(), row);
  }
  if (async_ps > 0)
    std::tie(joined.total_ps, joined.exposed_ps, joined.is_timed_whole) =
        std::tuple(async_ps, async_exposed_ps, true);
  return joined;
}

}  // namespace

std::optional<double> Peaks::FlopsPerSecond(hlo::MatmulType type) const {
  if (flops_by_type.empty()) return flops_per_s;
  const auto index = static_cast<size_t>(type);
  return index < flops_by_type.size() && flops_by_type[index] > 0
             ? std::optional(flops_by_type[index])
             : std::nullopt;
}

Ops::Ops(const pb::OpStore& stored)
    : store(stored),
      columns(stored.ops()),
      texts(stored),
      has_device_ops(!columns.place().empty()) {
  if (stored.products().rows() > 0) {
    first_products_.resize(size() + 1);
    for (uint32_t row = 0; row < stored.products().rows(); ++row)
      ++first_products_[At(stored.products().op(), row) + 1];
    std::partial_sum(first_products_.begin(), first_products_.end(), first_products_.begin());
  }
  if (stored.collectives().rows() > 0) is_collective_.resize(size());
  for (uint32_t row = 0; row < stored.collectives().rows(); ++row)
    is_collective_[At(stored.collectives().op(), row)] = true;
}

double Ops::SumWide(const store::Column<uint64_t>& column, OpRange ops) {
  absl::uint128 sum = 0;
  for (uint32_t op = ops.begin; op < ops.end; ++op) sum += store::WideAt(column, op);
  const uint64_t low = absl::Uint128Low64(sum);
  return sum == low ? static_cast<double>(low) : static_cast<double>(sum);
}

Product Ops::ProductAt(uint32_t row) const {
  const pb::ProductColumns& all = store.products();
  return {At(all.scope(), row),
          At(all.location(), row),
          static_cast<hlo::MatmulType>(At(all.type(), row)),
          At(all.is_recomputed(), row) != 0,
          SumWide(all.flops(), row),
          SumWide(all.step_flops(), row)};
}

std::optional<double> Ops::MatmulFlops(OpRange ops) const {
  if (!Has(Columns::KNOWS_PRODUCTS, ops)) return std::nullopt;
  double flops = 0;
  ForEachProduct(ops, [&flops](const Product& product) { flops += product.flops; });
  return flops;
}

int64_t Ops::TotalPsWith(Columns::Flag flag, OpRange ops) const {
  int64_t ps = 0;
  for (uint32_t op = ops.begin; op < ops.end; ++op)
    ps += Has(flag, op) ? At(columns.total_ps(), op) : 0;
  return ps;
}

std::optional<double> Ops::ComputePs(OpRange ops) const {
  double ps = 0;
  const auto add = [&ps](double flops, std::optional<double> peak) {
    ps += flops == 0 ? 0 : flops * 1e12 / peak.value_or(NAN);
  };
  for (uint32_t op = ops.begin; op < ops.end; ++op) {
    if (is_collective(op)) return std::nullopt;
    // Without its program, a TPU's op has only the sum of all its FLOPs.
    if (!Has(Columns::KNOWS_PRODUCTS, op) &&
        (Has(Columns::KNOWS_FLOPS, op) || At(columns.uncounted_ps(), op) > 0 ||
         ops.end - ops.begin == 1))
      add(Flops(op).value_or(NAN), peaks.flops_per_s);
    ForEachProduct(op, [&](const Product& product) {
      add(product.flops, peaks.FlopsPerSecond(product.type));
    });
  }
  return std::isnan(ps) ? std::nullopt : std::optional(ps);
}

std::optional<Roofline> Ops::RooflineOf(OpRange ops) const {
  const std::optional<double> bytes = Bytes(ops);
  if (!bytes || !peaks.bytes_per_s || absl::EndsWith(type(ops.begin), "-start") ||
      absl::EndsWith(type(ops.begin), "-done"))
    return std::nullopt;
  const std::optional<double> computing_ps = ComputePs(ops);
  const double moving_ps = *bytes * 1e12 / *peaks.bytes_per_s;
  if (!computing_ps || std::max(*computing_ps, moving_ps) <= 0) return std::nullopt;
  const double least_ps = std::max(*computing_ps, moving_ps);
  const auto total_ps = static_cast<double>(TotalPsWith(Columns::KNOWS_BYTES, ops));
  return Roofline{*computing_ps > moving_ps, least_ps <= total_ps * kPeakTolerance
                                                 ? Percent(least_ps, total_ps)
                                                 : std::nullopt};
}

std::string Ops::Describe(uint32_t op) const {
  return absl::StrCat(name(op), scope(op).empty() ? "" : " in ", scope(op),
                      location(op).empty() ? "" : absl::StrCat(" (", location(op), ")"));
}

std::vector<RanCollective> RankCollectives(const Ops& ops) {
  const pb::CollectiveColumns& all = ops.store.collectives();
  // Where devices run collectives, the host's ops of that kind only start them.
  const bool are_on_devices = all.rows() > 0 && ops.is_on_device(At(all.op(), all.rows() - 1));
  std::map<std::pair<store::TextId, store::TextId>, std::vector<uint32_t>> parts;
  for (uint32_t row = 0; row < all.rows(); ++row) {
    const uint32_t op = At(all.op(), row);
    if (ops.place(op) != (are_on_devices ? pb::OpColumns::DEVICE : pb::OpColumns::HOST)) continue;
    const store::TextId start = At(all.start_name(), row);
    parts[{At(ops.columns.module(), op), start == 0 ? At(ops.columns.name(), op) : start}]
        .push_back(row);
  }
  std::vector<RanCollective> ranked;
  ranked.reserve(parts.size());
  for (const auto& [key, rows] : parts) ranked.push_back(JoinParts(ops, rows));
  std::ranges::stable_sort(ranked, std::greater(), &RanCollective::exposed_ps);
  return ranked;
}

bool Ops::CallsPython(uint32_t op) const {
  if (type(op) != "custom-call") return type(op) == "PyFunc" || type(op) == "EagerPyFunc";
  const absl::string_view name = Text(columns.framework_name(), op);
  return absl::EndsWith(name, "_callback") || absl::EndsWith(name, "debug_print");
}

}  // namespace tbforge::profile
