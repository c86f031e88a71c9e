#include "query/result.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"

namespace tbforge::query {
namespace {

class Evaluator {
 public:
  explicit Evaluator(Result& result)
      : result_(result),
        settings_(result.settings),
        items_(result.hierarchy.items),
        tallies_(result.tallies),
        view_(result.view()),
        minimum_(settings_.minimum) {
    for (const Field time : {kMicros, kAcceleratorMicros, kCpuMicros}) {
      minimum_[time] = ClampedProduct(minimum_[time], result.graph.ticks_per_micro());
    }
    tallies_.resize(items_.size());
    for (int item = 1; item < count(); ++item) TallyOwn(item);
  }

  void ShowTree() {
    std::vector<std::vector<int>> children = Filter(AddUp());
    if (settings_.account_displayed_only && view_ != View::kCode) AddUpShown(children);
    for (std::vector<Line> pending = {{}}; !pending.empty();) {
      const Line line = result_.lines.emplace_back(pending.back());
      pending.pop_back();
      std::vector<int>& siblings = children[line.item];
      Sort(siblings);
      for (; !siblings.empty(); siblings.pop_back())
        pending.push_back({siblings.back(), line.level + 1});
    }
  }

  void ShowOps() {
    std::vector<int> rows;
    for (int item = 1; item < count(); ++item) {
      tallies_[item].total = tallies_[item].own;
      if (tallies_[item].is_accounted) rows.push_back(item);
    }
    Sort(rows);
    Accumulate(rows);

    auto row = rows.begin();
    if (!settings_.start_names.sources().empty()) {
      while (row != rows.end() && !settings_.start_names.Match(items_[*row].name)) ++row;
    }
    std::vector<int> shown;
    for (int64_t own = 0; row != rows.end() && own <= settings_.max_depth; ++row, ++own) {
      if (settings_.trim_names.Match(items_[*row].name)) break;
      if (Passes(*row)) shown.push_back(*row);
    }
    if (settings_.account_displayed_only) Accumulate(shown);
    result_.lines = {{}};
    for (const int item : shown) result_.lines.push_back({item, result_.lines.back().level + 1});
  }

 private:
  int count() const { return static_cast<int>(items_.size()); }

  bool IsAccounted(absl::string_view type) {
    if (settings_.account_types.is_everything()) return true;
    const auto [verdict, is_new] = accounted_types_.try_emplace(type);
    if (is_new) verdict->second = settings_.account_types.Match(type);
    return verdict->second;
  }

  void TallyOwn(int item) {
    Tally& tally = tallies_[item];
    for (const NodeId id : items_[item].nodes) {
      const Node& node = result_.graph.node(id);
      const bool is_accounted =
          std::ranges::any_of(node.types, [this](auto type) { return IsAccounted(type); });
      tally.is_accounted |= is_accounted;
      // A scope adds its own figures even if only something below it is accounted.
      if (!is_accounted && IsGrouped(view_)) continue;
      tally.nodes.push_back(id);
      tally.own += node.CostOf(settings_.step);
    }
    if (items_[item].nodes.empty()) {
      tally.is_accounted = IsGrouped(view_) ? settings_.account_types.is_everything()
                                            : IsAccounted(MadeUpType(view_));
    }
  }

  void AddOwn(int item) {
    tallies_[item].total += tallies_[item].own;
    ++tallies_[item].definitions;
  }

  void AddTotal(int from, int to) {
    tallies_[to].total += tallies_[from].total;
    tallies_[to].definitions += tallies_[from].definitions;
  }

  void ClearTotal(int item) {
    tallies_[item].total = {};
    tallies_[item].definitions = 0;
  }

  // Returns which items stay in the tree. The children of one that does not go to its parent.
  std::vector<bool> AddUp() {
    std::vector<bool> stays(count());
    for (int item = count() - 1; item > 0; --item) {
      const bool holds_accounted = view_ != View::kGraph && tallies_[item].definitions > 0;
      stays[item] = tallies_[item].is_accounted || holds_accounted;
      if (stays[item]) AddOwn(item);
      AddTotal(item, items_[item].parent);
    }
    return stays;
  }

  void AddUpShown(const std::vector<std::vector<int>>& children) {
    for (int item = count() - 1; item >= 0; --item) {
      ClearTotal(item);
      AddOwn(item);
      for (const int child : children[item]) AddTotal(child, item);
    }
  }

  // Gives each row the total of itself and all later rows, and the root that of all.
  void Accumulate(const std::vector<int>& rows) {
    ClearTotal(0);
    for (size_t at = rows.size(); at-- > 0;) {
      tallies_[0].total += tallies_[rows[at]].own;
      tallies_[rows[at]].total = tallies_[0].total;
    }
  }

  bool Meets(const Tally& tally, Field measure) const {
    if (measure == kOccurrence && IsGrouped(view_)) {
      return view_ == View::kCode || std::ssize(tally.nodes) >= minimum_[measure];
    }
    const bool uses_own = !IsGrouped(view_) && !IsBytes(measure) && !IsTime(measure);
    return (uses_own ? tally.own : tally.total)[measure] >= minimum_[measure];
  }

  bool Passes(int item) const {
    return std::ranges::all_of(kMeasures, [&](Field m) { return Meets(tallies_[item], m); }) &&
           settings_.show_names.Match(items_[item].name) &&
           !settings_.hide_names.Match(items_[item].name);
  }

  // The shown children of each item, in the order of the walk.
  std::vector<std::vector<int>> Filter(const std::vector<bool>& stays) const {
    // What an item hands down to its children.
    struct Inherited {
      int64_t depth = 1;  // Stays 1 until a start has matched.
      int shown_above = 0;
      bool is_cut = false;
    };
    std::vector<std::vector<int>> children(count());
    std::vector<Inherited> inherited(count());
    inherited[0].is_cut = settings_.trim_names.Match(kRootName);
    for (int item = 1; item < count(); ++item) {
      Inherited& own = inherited[item] = inherited[items_[item].parent];
      const absl::string_view name = items_[item].name;
      if (own.is_cut || !stays[item] || own.depth >= settings_.max_depth) continue;
      if (own.depth == 1 && !settings_.start_names.Match(name)) continue;
      ++own.depth;
      own.is_cut = settings_.trim_names.Match(name);
      if ((own.is_cut && view_ == View::kCode) || !Passes(item)) continue;
      children[std::exchange(own.shown_above, item)].push_back(item);
    }
    return children;
  }

  void Sort(std::vector<int>& siblings) const {
    const std::optional<Field> order = settings_.order_by;
    if (siblings.size() < 2) return;
    if (!order || (order == kOccurrence && !IsGrouped(view_))) {
      std::ranges::stable_sort(siblings, {}, [this](int item) { return items_[item].name; });
      return;
    }
    std::ranges::stable_sort(siblings, std::greater(), [&](int item) -> int64_t {
      const Tally& tally = tallies_[item];
      return order == kOccurrence ? std::ssize(tally.nodes) : tally.total[*order];
    });
  }

  Result& result_;
  const Settings& settings_;
  const std::vector<Item>& items_;
  std::vector<Tally>& tallies_;
  const View view_;
  Cost minimum_;
  absl::flat_hash_map<absl::string_view, bool> accounted_types_;
};

}  // namespace

const Node* Result::node(const Line& line) const {
  const auto& nodes = hierarchy.items[line.item].nodes;
  return IsGrouped(view()) || nodes.empty() ? nullptr : &graph.node(nodes.front());
}

bool Result::Knows(Field measure, const Cost& cost) const {
  if (!graph.gaps.fields[measure].empty()) return false;
  return graph.has_tfprof_units || IsTime(measure) || measure == kOccurrence || cost[measure] != 0;
}

Result Evaluate(const CostGraph& graph, const Hierarchy& hierarchy, const Settings& settings) {
  Result result = {graph, hierarchy, settings};
  Evaluator evaluator(result);
  if (hierarchy.view == View::kOp) {
    evaluator.ShowOps();
  } else {
    evaluator.ShowTree();
  }
  return result;
}

std::optional<TensorValue> SelectedTensor(const Result& result, const Line& line,
                                          Diagnostics& diagnostics) {
  if (!result.settings.select[kTensorValue] || !result.graph.read_tensor ||
      IsGrouped(result.view()) || line.item == 0) {
    return std::nullopt;
  }
  absl::StatusOr<TensorValue> tensor = result.graph.read_tensor(result.name(line));
  if (tensor.ok()) return *std::move(tensor);
  if (absl::IsNotFound(tensor.status())) {
    diagnostics.Note("rows whose name is not in the checkpoint show no value");
  } else if (absl::IsUnimplemented(tensor.status())) {
    diagnostics.Note(std::string(tensor.status().message()));
  } else {
    diagnostics.FailIfError(tensor.status());
  }
  return std::nullopt;
}

}  // namespace tbforge::query
