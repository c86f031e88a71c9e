// The ops summed by type, by scope and by line of code.
#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/lazy.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "capture/ops.h"
#include "frameworks/framework.h"
#include "profile/views.h"
#include "proto/op_store.pb.h"
#include "report/report.h"
#include "report/scope.h"
#include "report/table.h"
#include "report/view.h"
#include "store/columns.h"
#include "store/texts.h"

namespace tbforge::profile {
namespace {

using store::At;

// The sums of some ops.
struct Group {
  // `share` of the op's work, but for its products.
  void Add(const Ops& ops, uint32_t op, double op_ps, double share = 1) {
    ps += op_ps;
    if (ops.Has(pb::OpColumns::IS_BACKWARD, op)) backward_ps += op_ps;
    recompute_ps += std::min(static_cast<double>(At(ops.columns.recompute_ps(), op)), op_ps);
    if (const std::optional<double> own = ops.Flops(op)) flops = flops.value_or(0) + *own * share;
    if (ops.Has(pb::OpColumns::KNOWS_PRODUCTS, op)) matmul_flops = matmul_flops.value_or(0);
    uncounted_ps += static_cast<double>(At(ops.columns.uncounted_ps(), op)) * share;
    uncounted_without_flops_ps +=
        ops.Flops(op) ? 0 : static_cast<double>(At(ops.columns.uncounted_ps(), op)) * share;
    product_ps += ops.ProductPs(op) * share;
  }

  std::optional<double> KnownFlops() const {
    return MissesMuch(uncounted_without_flops_ps,
                      product_ps > 0 ? product_ps : ps - uncounted_without_flops_ps)
               ? std::nullopt
               : flops;
  }
  std::optional<double> KnownMatmulFlops() const {
    return MissesMuch(uncounted_ps, product_ps) ? std::nullopt : matmul_flops;
  }

  Group& operator+=(const Group& other) {
    ps += other.ps;
    backward_ps += other.backward_ps;
    recompute_ps += other.recompute_ps;
    uncounted_ps += other.uncounted_ps;
    uncounted_without_flops_ps += other.uncounted_without_flops_ps;
    product_ps += other.product_ps;
    if (other.flops) flops = flops.value_or(0) + *other.flops;
    if (other.matmul_flops) matmul_flops = matmul_flops.value_or(0) + *other.matmul_flops;
    return *this;
  }

  double ps = 0;
  double backward_ps = 0;
  double recompute_ps = 0;
  double uncounted_ps = 0;
  double uncounted_without_flops_ps = 0;  // A TPU states the FLOPs of some such ops.
  double product_ps = 0;
  std::optional<double> flops;
  std::optional<double> matmul_flops;
};

// The entries of a map, by falling time and then by key.
auto Ranked(const auto& groups) {
  std::vector<decltype(&*groups.begin())> entries;
  entries.reserve(groups.size());
  for (const auto& entry : groups) entries.push_back(&entry);
  std::ranges::sort(entries, {},
                    [](const auto* entry) { return std::pair(-entry->second.ps, entry->first); });
  return entries;
}

struct TypeRows : Ranking {
  struct Type : Group {
    uint32_t first_op = 0;
    int64_t calls = 0;
    int64_t total_ps = 0;
    std::optional<double> bytes;
  };

  explicit TypeRows(const Capture& capture) : ops(capture.ops) {
    absl::btree_map<std::pair<bool, store::TextId>, Type> by_type;
    for (uint32_t op = 0; op < ops.size(); ++op) {
      Type& type =
          by_type.try_emplace({ops.is_on_device(op), At(ops.columns.type(), op)}, Type{{}, op})
              .first->second;
      type.Add(ops, op, static_cast<double>(ops.self_ps(op)));
      type.calls += At(ops.columns.calls(), op);
      type.total_ps += At(ops.columns.total_ps(), op);
      if (const std::optional<double> bytes = ops.Bytes(op))
        type.bytes = type.bytes.value_or(0) + *bytes;
      ops.ForEachProduct(op, [&](const Product& product) {
        type.matmul_flops = type.matmul_flops.value_or(0) + product.flops;
      });
      ps_by_placement[ops.is_on_device(op) ? 1 : 0] += static_cast<double>(ops.self_ps(op));
    }
    std::vector<Entry> entries;
    for (const auto& [key, type] : by_type) {
      entries.emplace_back(
          (key.first ? 0 : INT64_MAX) - static_cast<int64_t>(std::clamp(type.ps, 0.0, 0x1p62)),
          types.size());
      types.push_back(type);
    }
    Set(std::move(entries));
  }

  bool is_on_device(uint32_t i) const { return ops.is_on_device(types[i].first_op); }

  const Ops& ops;
  std::vector<Type> types;
  std::array<double, 2> ps_by_placement = {};
};

absl::string_view OutermostOf(absl::string_view scope) { return scope.substr(0, scope.find('/')); }

// "Net/layers.3.mlp", in which each dot starts a level too. PyTorch's annotations have a "#".
bool IsAttributePath(const Capture& capture, absl::string_view scope) {
  return TraitsOf(capture.framework).names_layers_by_attribute && capture.unprofiled_step_ps &&
         absl::StrContains(scope, '/') && !absl::StrContains(scope, '#');
}

using OwnSums = std::vector<std::pair<store::TextId, Group>>;

// The ops that lie directly in each scope. A layer of the main steps leaves out its time in other
// work, such as validation. A fusion's time goes to one scope, but each product in it to its own.
OwnSums SumByOwnScope(const Ops& ops, Diagnostics& diagnostics) {
  absl::flat_hash_set<absl::string_view> trained;
  for (uint32_t op = 0; op < ops.size() && !ops.columns.other_ps().empty(); ++op) {
    if (At(ops.columns.step_self_ps(), op) > 0 && !ops.scope(op).empty())
      trained.insert(OutermostOf(ops.scope(op)));
  }
  constexpr uint32_t kUnused = UINT32_MAX;
  std::vector<uint32_t> places(ops.texts.size(), kUnused);
  const auto for_each_main_op = [&ops](auto visit) {
    for (uint32_t op = 0; op < ops.size(); ++op) {
      if (ops.IsMainWork(op) && (At(ops.columns.calls(), op) != 0 || ops.self_ps(op) != 0))
        visit(op);
    }
  };
  for_each_main_op([&](uint32_t op) {
    places[At(ops.columns.scope(), op)] = 0;
    ops.ForEachProduct(op, [&](const Product& product) { places[product.scope] = 0; });
  });
  OwnSums groups;
  groups.reserve(std::ranges::count(places, 0));
  for (store::TextId scope = 0; scope < places.size(); ++scope) {
    if (places[scope] == kUnused) continue;
    places[scope] = static_cast<uint32_t>(groups.size());
    groups.emplace_back(scope, Group());
  }
  const auto group_of = [&](store::TextId scope) -> Group& { return groups[places[scope]].second; };

  bool leaves_out = false;
  for_each_main_op([&](uint32_t op) {
    const int64_t other_ps = At(ops.columns.other_ps(), op);
    bool is_shared = other_ps > 0 && trained.contains(OutermostOf(ops.scope(op)));
    ops.ForEachProduct(op, [&](const Product& product) {
      is_shared |= other_ps > 0 && trained.contains(OutermostOf(ops.texts[product.scope]));
    });
    leaves_out |= is_shared;
    const double share =
        is_shared ? 1 - static_cast<double>(At(ops.columns.other_calls(), op)) /
                            std::max(static_cast<double>(At(ops.columns.calls(), op)), 1.0)
                  : 1;
    const store::TextId scope = At(ops.columns.scope(), op);
    group_of(scope).Add(ops, op, static_cast<double>(ops.self_ps(op) - (is_shared ? other_ps : 0)),
                        share);
    ops.ForEachProduct(op, [&](const Product& product) {
      const bool moves = product.scope != scope && ops.Flops(op);
      group_of(product.scope) +=
          {.flops = moves ? std::optional(product.flops * share) : std::nullopt,
           .matmul_flops = product.flops * share};
      if (moves) group_of(scope) += {.flops = -product.flops * share};
    });
  });
  if (leaves_out)
    diagnostics.Note(
        "the layers leave out their time in validation and other calls beside the steps; the ops "
        "table has it");
  return groups;
}

struct OwnScopes {
  OwnScopes(const SharedCapture& shared, Diagnostics& diagnostics)
      : capture(shared), sums(SumByOwnScope(capture->ops, diagnostics)) {
    levels.reserve(sums.size());
    for (const auto& [scope, group] : sums) {
      levels.push_back(capture->ops.texts[scope]);
      if (IsAttributePath(*capture, levels.back()))
        levels.back() = with_slashes.emplace_back(absl::StrReplaceAll(levels.back(), {{".", "/"}}));
      all_ps += group.ps;
    }
  }

  absl::string_view path(size_t i) const { return capture->ops.texts[sums[i].first]; }
  double ps(size_t i) const { return sums[i].second.ps; }

  SharedCapture capture;
  OwnSums sums;
  std::vector<absl::string_view> levels;  // Each path with a slash between all of its levels.
  std::deque<std::string> with_slashes;
  double all_ps = 0;
};

// Each scope with all that lies inside it.
struct ScopeRows : Ranking {
  struct Scope : Group {
    absl::string_view path;
  };

  explicit ScopeRows(const OwnScopes& own) : all_ps(own.all_ps) {
    scopes.reserve(2 * own.sums.size());
    absl::flat_hash_map<absl::string_view, uint32_t> places;
    places.reserve(own.sums.size());
    // The scopes around the last path, most of which hold the next too.
    std::vector<uint32_t> around;
    for (size_t i = 0; i < own.sums.size(); ++i) {
      size_t depth = 0;
      ForEachLevel(own.levels[i], [&](absl::string_view level) {
        const absl::string_view path = own.path(i).substr(0, level.size());
        if (depth == around.size() || scopes[around[depth]].path != path) {
          const auto [place, is_new] = places.try_emplace(path, scopes.size());
          if (is_new) scopes.push_back({{}, path});
          around.resize(depth);
          around.push_back(place->second);
        }
        scopes[around[depth++]] += own.sums[i].second;
      });
    }
    std::vector<Entry> entries;
    entries.reserve(scopes.size());
    for (const Group& scope : scopes)
      entries.emplace_back(-static_cast<int64_t>(std::clamp(scope.ps, 0.0, 0x1p62)),
                           entries.size());
    Set(std::move(entries));
  }

  std::vector<Scope> scopes;
  double all_ps;
};

// The costliest scope that lies one level inside `outer`, and its time.
std::pair<absl::string_view, double> CostliestPart(const OwnScopes& own, absl::string_view outer) {
  std::vector<std::pair<absl::string_view, double>> parts;
  absl::flat_hash_map<absl::string_view, size_t> places;
  size_t place = 0;
  for (size_t i = 0; i < own.sums.size(); ++i) {
    const absl::string_view levels = own.levels[i];
    if (levels.size() <= outer.size() || !absl::StartsWith(own.path(i), outer) ||
        (!outer.empty() && levels[outer.size()] != '/'))
      continue;
    const absl::string_view part = own.path(i).substr(0, levels.find('/', outer.size() + 1));
    if (parts.empty() || parts[place].first != part)
      place = places.try_emplace(part, parts.size()).first->second;
    if (place == parts.size()) parts.emplace_back(part, 0);
    parts[place].second += own.ps(i);
  }
  if (parts.empty()) return {};
  return std::ranges::max(parts, {}, [](const auto& part) { return part.second; });
}

// A scope that holds nearly everything, such as the whole model, tells nothing. Its costliest part
// stands in for it. A scope with less than a fifth of the time is no headline.
std::string CostliestScope(const OwnScopes& own) {
  constexpr double kLeastPercent = 20;
  constexpr double kWholeModelPercent = 80;
  constexpr double kLeastPercentOfPart = 5;
  absl::string_view costliest;
  for (double percent = 100; percent >= kWholeModelPercent;) {
    const auto [part, ps] = CostliestPart(own, costliest);
    percent = Percent(ps, own.all_ps).value_or(0);
    if (percent >= (costliest.empty() ? kLeastPercent : kLeastPercentOfPart)) costliest = part;
  }
  return std::string(costliest);
}

std::vector<Tree::Node> NestScopes(const OwnScopes& own) {
  std::vector<std::pair<absl::string_view, double>> self_us;
  self_us.reserve(own.sums.size());
  for (size_t i = 0; i < own.sums.size(); ++i)
    self_us.emplace_back(own.levels[i].empty() ? "(no scope)" : own.levels[i], Micros(own.ps(i)));
  return NestPaths(self_us);
}

Table ScopesTable(const std::shared_ptr<const OwnScopes>& own) {
  using Rows = const ScopeRows&;
  const double unscoped_ps = !own->sums.empty() && own->path(0).empty() ? own->ps(0) : 0;
  return MakeView<ScopeRows>(
      {.name = "scopes",
       .title = "Layers",
       .description = absl::StrCat(
           "Op time by name scope over the whole profile. A scope includes those inside it, and "
           "its backward pass.",
           unscoped_ps > 0
               ? absl::StrCat(" Ops in no scope take the other ",
                              HumanPercent(Percent(unscoped_ps, own->all_ps).value_or(0)), ".")
               : ""),
       .overview_rows = 10,
       .keys = {"scope"}},
      own,
      {{{"scope"}, [](Rows rows, uint32_t i) -> Cell { return rows.scopes[i].path; }},
       {{"total_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return Micros(rows.scopes[i].ps); }},
       {{"percent", Unit::kPercent},
        [](Rows rows, uint32_t i) -> Cell { return Percent(rows.scopes[i].ps, rows.all_ps); }},
       {{"forward_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell {
          return Micros(rows.scopes[i].ps - rows.scopes[i].backward_ps);
        }},
       {{"backward_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return Micros(rows.scopes[i].backward_ps); }},
       {{"flops", Unit::kFlops, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.scopes[i].KnownFlops(); }},
       {{"matmul_flops", Unit::kFlops, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.scopes[i].KnownMatmulFlops(); }},
       {{"recompute_us", Unit::kMicros, true},
        [](Rows rows, uint32_t i) -> Cell { return Micros(rows.scopes[i].recompute_ps); }}});
}

}  // namespace

void PresentOpTypes(const SharedCapture& capture, Report& report) {
  using Rows = const TypeRows&;
  report.tables.push_back(MakeView<TypeRows>(
      {.name = "op_types",
       .title = "Op types",
       .description = "The ops table summed by type.",
       .keys = {"placement", "type"}},
      capture,
      {{{"placement"},
        [](Rows rows, uint32_t i) -> Cell { return rows.is_on_device(i) ? "device" : "host"; }},
       {{"type"},
        [](Rows rows, uint32_t i) { return TextOrUnknown(rows.ops.type(rows.types[i].first_op)); }},
       {{"calls"}, [](Rows rows, uint32_t i) -> Cell { return rows.types[i].calls; }},
       {{"total_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return PsToUs(rows.types[i].total_ps); }},
       {{"self_us", Unit::kMicros},
        [](Rows rows, uint32_t i) -> Cell { return Micros(rows.types[i].ps); }},
       {{"self_percent", Unit::kPercent},
        [](Rows rows, uint32_t i) -> Cell {
          return Percent(rows.types[i].ps, rows.ps_by_placement[rows.is_on_device(i) ? 1 : 0]);
        }},
       {{"flops", Unit::kFlops, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.types[i].KnownFlops(); }},
       {{"bytes", Unit::kBytes, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.types[i].bytes; }},
       {{"matmul_flops", Unit::kFlops, true},
        [](Rows rows, uint32_t i) -> Cell { return rows.types[i].KnownMatmulFlops(); }}}));
}

std::string PresentScopes(const SharedCapture& capture, Report& report) {
  const auto own = std::make_shared<const OwnScopes>(capture, report.diagnostics);
  report.tables.push_back(ScopesTable(own));
  if (!own->sums.empty())
    report.trees.push_back({"scopes", "Time by scope", Unit::kMicros,
                            Lazy<std::vector<Tree::Node>>([own] { return NestScopes(*own); })});
  return CostliestScope(*own);
}

void PresentCodeLines(const Capture& capture, Report& report) {
  struct Line : Group {
    std::optional<uint32_t> heaviest;
  };
  const Ops& ops = capture.ops;
  absl::flat_hash_map<store::TextId, Line> lines;
  const bool has_lines =
      !ops.columns.location().empty() || !ops.store.products().location().empty();
  for (uint32_t op = 0; op < ops.size() && has_lines; ++op) {
    if (!ops.IsMainWork(op)) continue;
    Line& line = lines[At(ops.columns.location(), op)];
    line.Add(ops, op, static_cast<double>(ops.self_ps(op)));
    if (!line.heaviest || ops.self_ps(op) > ops.self_ps(*line.heaviest)) line.heaviest = op;
    ops.ForEachProduct(op, [&](const Product& product) {
      lines[product.location] += {.matmul_flops = product.flops};
    });
  }
  const double unplaced_ps = lines[0].ps;
  lines.erase(0);
  Table table(
      {.name = "code_lines",
       .title = "Lines of code",
       .description = absl::StrCat(
           "Op time by the line of code that asked for it, with its backward pass. The scope is "
           "that of the line's costliest op.",
           unplaced_ps > 0 && !lines.empty()
               ? absl::StrCat(" Ops without a line take the other ",
                              HumanPercent(Percent(unplaced_ps, capture.op_ps).value_or(0)), ".")
               : ""),
       .columns = {{"location"},
                   {"total_us", Unit::kMicros},
                   {"percent", Unit::kPercent},
                   {"backward_us", Unit::kMicros, true},
                   {"matmul_flops", Unit::kFlops},
                   {"scope"}},
       .overview_rows = 5,
       .keys = {"location"}});
  for (const auto* entry : Ranked(lines)) {
    const Line& line = entry->second;
    table.AddRow({ops.texts[entry->first], Micros(line.ps), Percent(line.ps, capture.op_ps),
                  Micros(line.backward_ps), line.KnownMatmulFlops(),
                  TextOrUnknown(line.heaviest ? ops.scope(*line.heaviest) : "")});
  }
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile
