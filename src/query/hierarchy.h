// The four ways to arrange the nodes of a cost graph, before any option is applied.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "query/cost_graph_names.h"

namespace tbforge::query {

enum class View : uint8_t { kScope, kGraph, kCode, kOp };

inline constexpr std::array<absl::string_view, 4> kViewNames = {"scope", "graph", "code", "op"};

// Whether an item of the view stands for a group of nodes rather than for one.
constexpr bool IsGrouped(View view) { return view == View::kCode || view == View::kOp; }

inline constexpr absl::string_view kRootName = "_TFProfRoot";

// The type of a scope or root that is no node.
constexpr absl::string_view MadeUpType(View view) {
  return view == View::kGraph ? "_TFGraphParent" : "_kTFScopeParent";
}

struct Item {
  absl::string_view name;
  int parent = 0;
  absl::InlinedVector<NodeId, 2> nodes;  // By name. At most one unless the view is grouped.
  StackId stack = kNoStack;              // In the code view.
  bool is_gradient = false;
};

// A tree whose root is item 0. Items are listed depth first, so a pass from the end meets children
// before their parent and nothing needs recursion. The op view has one level. Valid while the
// graph is.
struct Hierarchy {
  Hierarchy(const CostGraph& graph, View kind);
  Hierarchy(const Hierarchy&) = delete;
  Hierarchy& operator=(const Hierarchy&) = delete;

  View view;
  std::vector<Item> items;
  std::deque<std::string> labels;  // The names that are no part of the graph.
};

inline constexpr absl::string_view kGradientSuffix = " (gradient)";

absl::string_view BaseName(absl::string_view path);

}  // namespace tbforge::query
