// The one builder of the tables `ops`, `op_types` and `scopes`, and of the tree `scopes`.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "report/report.h"
#include "report/scope.h"
#include "report/table.h"

namespace tbforge {

// The text must outlive the rows. Empty text is unknown.
struct OpLabels {
  absl::string_view placement;  // "device" or "host"
  absl::string_view module;
  absl::string_view name;
  absl::string_view type;
  absl::string_view framework_name;  // With its scopes.
  absl::string_view location;        // "file:line"
};

// Times are in ticks, whose length the importer chooses so that its sums stay exact.
struct OpFigures {
  double calls = 0;
  double total_ticks = 0;
  double self_ticks = 0;      // It leaves out what the op calls, and so do all that follow.
  double backward_ticks = 0;  // In the sum of a scope, the part that its backward pass takes.
  std::optional<double> flops;
  std::optional<double> bytes;
  std::optional<double> matmul_flops;

  double transcendentals = 0;
  double cycles = 0;

  OpFigures& operator+=(const OpFigures& other);
};

// One op, or the sum of a type or a scope.
struct OpRow {
  OpLabels labels;
  LayerScope scope;
  OpFigures figures;
};

// Whether the ops of devices are kept apart from those of the host, and come before them.
enum class ByPlacement : bool { kNo, kYes };

std::vector<OpRow> SumByType(absl::Span<const OpRow> ops, ByPlacement by_placement);
// A row for each scope with the ops that lie directly in it, in order of their paths. The ops in no
// scope have the empty path.
std::vector<OpRow> SumByOwnScope(absl::Span<const OpRow* const> ops);
// From those rows, one for each scope with all that lies below it.
std::vector<OpRow> IncludeInnerScopes(absl::Span<const OpRow> own_scopes);
Tree MakeScopeTree(absl::Span<const OpRow> own_scopes, double ticks_per_us);

std::vector<const OpRow*> PointersTo(absl::Span<const OpRow> rows);
// The rows by falling self time.
std::vector<const OpRow*> RankOps(std::vector<const OpRow*> rows, ByPlacement by_placement);

// How to fill columns, by their names.
using OpCells = std::map<std::string, std::function<Cell(const OpRow&)>>;

// The columns of labels, calls and times are filled from their names. `other_cells` fills the rest.
Table MakeOpTable(TableHeading heading, absl::Span<const OpRow* const> rows, double ticks_per_us,
                  const OpCells& other_cells);

}  // namespace tbforge
