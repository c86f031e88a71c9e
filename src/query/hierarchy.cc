#include "query/hierarchy.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace tbforge::query {
namespace {

// Collects items in any order in which parents come first.
class TreeBuilder {
 public:
  // The child of `parent` that `key` stands for, which is called `name` if it is new.
  int Child(int parent, absl::string_view key, absl::string_view name) {
    const auto [at, is_new] = by_key_.try_emplace({parent, key}, static_cast<int>(items_.size()));
    if (is_new) {
      items_.push_back({.name = name, .parent = parent});
      children_[parent].push_back(at->second);
      children_.emplace_back();
    }
    return at->second;
  }

  Item& operator[](int item) { return items_[item]; }

  void SortSiblings() {
    for (std::vector<int>& siblings : children_) {
      std::ranges::sort(siblings, {}, [this](int item) { return items_[item].name; });
    }
  }

  std::vector<Item> DepthFirst() && {
    std::vector<Item> ordered;
    ordered.reserve(items_.size());
    for (std::vector<int> pending = {0}; !pending.empty();) {
      const int item = pending.back();
      pending.pop_back();
      for (const int child : children_[item]) {
        items_[child].parent = static_cast<int>(ordered.size());
      }
      pending.insert(pending.end(), children_[item].rbegin(), children_[item].rend());
      ordered.push_back(std::move(items_[item]));
    }
    return ordered;
  }

 private:
  std::vector<Item> items_ = {{.name = kRootName}};
  std::vector<std::vector<int>> children_ = {{}};
  absl::flat_hash_map<std::pair<int, absl::string_view>, int> by_key_;
};

std::vector<Item> ByScope(const CostGraph& graph) {
  TreeBuilder tree;
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!graph.node(id).is_op || graph.node(id).is_hidden) continue;
    const absl::string_view name = graph.node(id).name;
    int item = 0;
    for (const absl::string_view segment : absl::StrSplit(name, '/')) {
      item = tree.Child(item, segment, name.substr(0, segment.end() - name.begin()));
    }
    tree[item].nodes = {id};
  }
  tree.SortSiblings();
  return std::move(tree).DepthFirst();
}

std::vector<NodeId> OpsByName(const CostGraph& graph) {
  std::vector<NodeId> ids = graph.NodesByName();
  std::erase_if(ids, [&graph](NodeId id) { return !graph.node(id).is_op; });
  return ids;
}

std::vector<Item> ByOp(const CostGraph& graph) {
  TreeBuilder tree;
  for (const NodeId id : OpsByName(graph)) {
    tree[tree.Child(0, graph.node(id).op, graph.node(id).op)].nodes.push_back(id);
  }
  tree.SortSiblings();
  return std::move(tree).DepthFirst();
}

// Appends `top` and, below it, each of its inputs that is reached for the first time.
void WalkInputs(const CostGraph& graph, NodeId top, std::vector<bool>& reached,
                std::vector<Item>& items) {
  for (std::vector<std::pair<NodeId, int>> pending = {{top, 0}}; !pending.empty();) {
    const auto [id, parent] = pending.back();
    pending.pop_back();
    if (reached[id] || graph.node(id).is_hidden) continue;
    reached[id] = true;
    const Node& node = graph.node(id);
    for (std::vector<NodeId> producers = node.Producers(); !producers.empty();
         producers.pop_back()) {
      pending.emplace_back(producers.back(), static_cast<int>(items.size()));
    }
    items.push_back({.name = node.name, .parent = parent, .nodes = {id}});
  }
}

std::vector<Item> ByInputs(const CostGraph& graph) {
  std::vector<NodeId> consumer(graph.size(), kNoNode);
  const std::vector<NodeId> by_name = OpsByName(graph);
  for (const NodeId id : by_name) {
    for (const NodeId producer : graph.node(id).Producers()) consumer[producer] = id;
  }
  std::vector<Item> items = {{.name = kRootName}};
  std::vector<bool> reached(graph.size());
  for (const NodeId id : by_name) {
    if (consumer[id] == kNoNode) WalkInputs(graph, id, reached, items);
  }
  // What is left feeds only cycles that nothing consumes. Following consumers leads into one.
  std::vector<bool> followed(graph.size());
  for (NodeId id : by_name) {
    if (reached[id]) continue;
    for (; !followed[id]; id = consumer[id]) followed[id] = true;
    WalkInputs(graph, id, reached, items);
  }
  return items;
}

// "dense/MatMul" for "gradients/dense/MatMul_grad/MatMul_1".
std::optional<absl::string_view> ForwardName(absl::string_view name) {
  constexpr absl::string_view kBefore = "gradients/";
  const size_t before = name.find(kBefore);
  const size_t after = name.find("_grad/");
  if (before == name.npos || after == name.npos || after == before + kBefore.size()) return {};
  return name.substr(before + kBefore.size(), after - before - kBefore.size());
}

class CodeBuilder {
 public:
  CodeBuilder(const CostGraph& graph, std::deque<std::string>& labels)
      : graph_(graph), labels_(labels) {}

  std::vector<Item> Build() && {
    std::map<absl::string_view, std::vector<NodeId>> gradients_by_forward;
    for (const NodeId id : graph_.NodesByName()) {
      const Node& node = graph_.node(id);
      if (node.stack == kNoStack) continue;
      if (const auto forward = graph_.has_tfprof_units ? ForwardName(node.name) : std::nullopt) {
        gradients_by_forward[*forward].push_back(id);
      } else {
        tree_[ItemOf(node.stack, false)].nodes.push_back(id);
      }
    }
    for (const auto& [name, gradients] : gradients_by_forward) {
      const NodeId forward = graph_.Find(name);
      if (forward == kNoNode || graph_.node(forward).stack == kNoStack || ForwardName(name)) {
        continue;
      }
      auto& nodes = tree_[ItemOf(graph_.node(forward).stack, true)].nodes;
      nodes.insert(nodes.end(), gradients.begin(), gradients.end());
    }
    std::vector<Item> items = std::move(tree_).DepthFirst();
    for (Item& item : items) {
      std::ranges::sort(item.nodes, {},
                        [this](NodeId id) -> absl::string_view { return graph_.node(id).name; });
    }
    return items;
  }

 private:
  absl::string_view Label(const Frame& frame, bool is_gradient) {
    const bool is_cut = graph_.has_tfprof_units && frame.function.size() >= 20;
    std::string label(BaseName(frame.file));
    if (graph_.has_tfprof_units || frame.line != 0) absl::StrAppend(&label, ":", frame.line);
    if (graph_.has_tfprof_units || !frame.function.empty()) {
      absl::StrAppend(&label, ":", is_cut ? frame.function.substr(0, 17) : frame.function);
    }
    absl::StrAppend(&label, is_cut ? "..." : "", is_gradient ? kGradientSuffix : "");
    return labels_.emplace_back(std::move(label));
  }

  // Frames with the same label and parent share an item, even if their folders differ.
  int ItemOf(StackId stack, bool is_gradient) {
    std::vector<StackId> unplaced;
    for (; stack != kNoStack && !placed_.contains({stack, is_gradient});
         stack = graph_.frame(stack).caller) {
      unplaced.push_back(stack);
    }
    int item = stack == kNoStack ? 0 : placed_[{stack, is_gradient}];
    for (; !unplaced.empty(); unplaced.pop_back()) {
      const StackId next = unplaced.back();
      const absl::string_view label = Label(graph_.frame(next), is_gradient);
      item = placed_[{next, is_gradient}] = tree_.Child(item, label, label);
      if (tree_[item].stack == kNoStack) tree_[item].stack = next;
      tree_[item].is_gradient = is_gradient;
    }
    return item;
  }

  const CostGraph& graph_;
  std::deque<std::string>& labels_;
  TreeBuilder tree_;
  absl::flat_hash_map<std::pair<StackId, bool>, int> placed_;
};

}  // namespace

Hierarchy::Hierarchy(const CostGraph& graph, View kind) : view(kind) {
  switch (view) {
    case View::kScope:
      items = ByScope(graph);
      break;
    case View::kGraph:
      items = ByInputs(graph);
      break;
    case View::kCode:
      items = CodeBuilder(graph, labels).Build();
      break;
    case View::kOp:
      items = ByOp(graph);
      break;
  }
}

absl::string_view BaseName(absl::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace tbforge::query
