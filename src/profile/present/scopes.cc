#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/model/ops.h"
#include "profile/present/present.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {

namespace {

absl::string_view OutermostScope(const LayerScope& scope) {
  return absl::string_view(scope.path).substr(0, scope.path.find('/'));
}

absl::flat_hash_set<absl::string_view> LayersOfMainSteps(const Capture& capture,
                                                         absl::Span<const OpRow> ops) {
  absl::flat_hash_set<absl::string_view> layers;
  for (size_t i = 0; i < ops.size(); ++i) {
    if (capture.ops[i].step_self_ps > 0 && !ops[i].scope.path.empty())
      layers.insert(OutermostScope(ops[i].scope));
  }
  return layers;
}

// A fusion works for its own layer, and for those of the products in it.
bool WorksForAny(const absl::flat_hash_set<absl::string_view>& layers, const OpRow& row,
                 const OpTotals& op) {
  return layers.contains(OutermostScope(row.scope)) ||
         std::ranges::any_of(op.products, [&](const pb::ProductTotals& product) {
           return layers.contains(OutermostScope(ScopeOf(product.framework_name())));
         });
}

// The share of an op's calls that belong to the main steps.
double MainShareOf(const OpTotals& op) {
  return op.calls > 0 ? 1 - static_cast<double>(op.aside_calls) / static_cast<double>(op.calls) : 1;
}

OpRow WithoutAside(OpRow row, const OpTotals& op) {
  row.figures.self_ticks -= static_cast<double>(op.aside_ps);
  row.figures.recompute_ticks = std::min(row.figures.recompute_ticks, row.figures.self_ticks);
  if (row.figures.flops) *row.figures.flops *= MainShareOf(op);
  if (row.figures.matmul_flops) *row.figures.matmul_flops *= MainShareOf(op);
  return row;
}

// A fusion's time goes to one scope, but each product in it may have another. This adds a row with
// the FLOPs of each such product, and one that takes them from the fusion's scope.
void MoveProducts(const OpRow& row, const OpTotals& op, double share, std::deque<OpRow>& moves) {
  for (const pb::ProductTotals& product : op.products) {
    if (!product.has_framework_name()) continue;
    LayerScope scope = ScopeOf(product.framework_name());
    if (scope.path == row.scope.path) continue;
    const double flops = static_cast<double>(ValueOf(product.flops())) * share;
    const auto figures = [&row](double amount) {
      return OpFigures{.flops = row.figures.flops ? std::optional(amount) : std::nullopt,
                       .matmul_flops = amount};
    };
    moves.push_back({.scope = std::move(scope), .figures = figures(flops)});
    moves.push_back({.scope = row.scope, .figures = figures(-flops)});
  }
}

}  // namespace

void PresentScopes(const Capture& capture, absl::Span<const OpRow> ops, Report& report) {
  std::vector<const OpRow*> counted;
  std::deque<OpRow> reduced;
  std::deque<OpRow> moves;
  const absl::flat_hash_set<absl::string_view> trained = LayersOfMainSteps(capture, ops);
  for (size_t i = 0; i < ops.size(); ++i) {
    const OpTotals& op = capture.ops[i];
    if (!IsMainWork(capture, op)) continue;
    const bool is_shared = op.aside_ps > 0 && WorksForAny(trained, ops[i], op);
    counted.push_back(is_shared ? &reduced.emplace_back(WithoutAside(ops[i], op)) : &ops[i]);
    MoveProducts(ops[i], op, is_shared ? MainShareOf(op) : 1, moves);
  }
  for (const OpRow& move : moves) counted.push_back(&move);
  if (!reduced.empty())
    report.diagnostics.Note(
        "the layers leave out their time in validation and other calls beside the steps; the ops "
        "table has it");
  const std::vector<OpRow> own = SumByOwnScope(counted);
  const auto micros = [](const OpRow& row) { return row.figures.self_ticks / kPsPerUs; };
  double all_us = 0;
  for (const OpRow& row : own) all_us += micros(row);
  const double unscoped_us = !own.empty() && own[0].scope.path.empty() ? micros(own[0]) : 0;
  const std::string rest = unscoped_us > 0 && all_us > 0
                               ? absl::StrCat(" Ops in no scope take the other ",
                                              HumanPercent(*Percent(unscoped_us, all_us)), ".")
                               : "";

  TableHeading heading = {.name = "scopes",
                          .title = "Layers",
                          .description =
                              "Op time by name scope over the whole profile. A scope includes "
                              "those inside it, and its backward pass." +
                              rest,
                          .columns = {{"scope"},
                                      {"total_us", Unit::kMicros},
                                      {"percent", Unit::kPercent},
                                      {"forward_us", Unit::kMicros},
                                      {"backward_us", Unit::kMicros},
                                      {"flops", Unit::kFlops, true},
                                      {"matmul_flops", Unit::kFlops, true},
                                      {"recompute_us", Unit::kMicros, true}},
                          .overview_rows = 10,
                          .keys = {"scope"}};
  const OpCells cells = {
      {"percent", [&](const OpRow& row) { return Percent(micros(row), all_us); }},
      {"flops", [](const OpRow& row) { return row.figures.flops; }}};
  const std::vector<OpRow> rows = IncludeInnerScopes(own);
  report.tables.push_back(MakeOpTable(
      std::move(heading), RankOps(PointersTo(rows), ByPlacement::kNo), kPsPerUs, cells));
  if (!own.empty()) report.trees.push_back(MakeScopeTree(own, kPsPerUs));
}

}  // namespace tbforge::profile
