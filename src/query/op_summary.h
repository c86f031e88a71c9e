// The tables, tree and series by op, type and scope that tfprof and HLO profile reports share.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "report/report.h"
#include "report/scope.h"

namespace tbforge::query {

// Counts of 0 are unknown.
struct OpFigures {
  double calls = 0;
  double total_us = 0;
  double self_us = 0;
  double cycles = 0;  // Like self_us, these leave out what the op calls.
  double flops = 0;
  double trops = 0;
  double bytes = 0;

  OpFigures& operator+=(const OpFigures& other);
};

// The text must outlive the summary. Empty text is unknown.
struct OpLabels {
  absl::string_view placement;
  absl::string_view module;
  absl::string_view name;
  absl::string_view type;
  absl::string_view framework_name;  // With its scopes.
};

// Whether the `index`th of `count` steps gets a point in a series, which keeps about a thousand.
constexpr bool IsCharted(size_t index, size_t count) { return index % (count / 1001 + 1) == 0; }

// `values` must not be empty.
double Median(std::vector<double> values);

class OpSummary {
 public:
  // Returns the number by which to add to the op.
  size_t AddOp(const OpLabels& labels);
  void Add(size_t op, const OpFigures& figures) { ops_[op].figures += figures; }

  // Adds to the op's part of a point in each series.
  void Chart(size_t op, int64_t step, double self_us);

  // Writes the tables "scopes", "op_types" and "ops", the tree "scopes", and series whose tags
  // start with `tag_group`. `has_traffic` says that bytes are those read and written, and that
  // there are cycles, which adds columns of rates.
  void Write(absl::string_view tag_group, bool has_traffic, Report& report) const;

 private:
  struct Op {
    OpLabels labels;
    LayerScope scope;
    OpFigures figures;
  };
  using Curves = std::map<std::string, std::map<int64_t, double>, std::less<>>;

  Table ScopeTable(bool has_traffic) const;
  Table TypeTable(bool has_traffic) const;
  Table OpTable(bool has_traffic) const;
  Tree ScopeTree() const;

  std::vector<Op> ops_;
  Curves by_type_;
  Curves by_scope_;
};

}  // namespace tbforge::query
