// Applies the options to a view, with tfprof's rules of accounting.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "query/cost_graph_names.h"
#include "query/hierarchy.h"
#include "query/settings.h"

namespace tbforge::query {

// An item's figures under the options of one query.
struct Tally {
  bool is_accounted = false;
  absl::InlinedVector<NodeId, 2> nodes;  // Those that `own` sums.
  Cost own;
  Cost total;               // In the op view, of this row and all later ones.
  int64_t definitions = 0;  // How many items `total` sums.
};

// An item that is shown.
struct Line {
  int item = 0;
  int level = 0;  // How many shown items lie above it.
};

// Refers to the three things that it was made from.
struct Result {
  const CostGraph& graph;
  const Hierarchy& hierarchy;
  const Settings& settings;

  std::vector<Tally> tallies;  // One per item.

  // Depth first, from the root. In the op view each row lies below the one before it.
  std::vector<Line> lines;

  View view() const { return hierarchy.view; }
  absl::string_view name(const Line& line) const { return hierarchy.items[line.item].name; }
  const Tally& tally(const Line& line) const { return tallies[line.item]; }

  // The line's own node in the scope and graph views, or null.
  const Node* node(const Line& line) const;

  // Whether `cost` has a value for the measure, be it 0.
  bool Knows(Field measure, const Cost& cost) const;
};

Result Evaluate(const CostGraph& graph, const Hierarchy& hierarchy, const Settings& settings);

// The value that the checkpoint holds under a line's name, if the query selects one. A tensor that
// is there but cannot be read goes into `diagnostics`.
std::optional<TensorValue> SelectedTensor(const Result& result, const Line& line,
                                          Diagnostics& diagnostics);

}  // namespace tbforge::query
