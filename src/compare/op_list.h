// The ops of one profile, in the form in which they are compared.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "compare/measurement.h"
#include "report/table.h"

namespace tbforge::compare {

struct OpNames {
  absl::string_view placement;
  absl::string_view module;
  absl::string_view name;
  absl::string_view type;
  absl::string_view scope;
  absl::string_view origin;  // The framework's name for what an XLA op was compiled from.
};

// A profile may have millions of ops. So their names stay in the table, and this has 64-bit digests
// of them, which two of a million ops share by chance in one of 30 million profiles.
struct OpTiming {
  static OpTiming Of(const OpNames& names, uint32_t row, const Measurement& time_us);

  Measurement time_us() const { return {mean_us, variance, samples}; }
  bool is_counted() const { return call_flops > 0 || call_bytes > 0; }

  uint64_t identity = 0;  // Its placement, module and name.
  uint64_t family = 0;    // What renumbering leaves as it is.
  double mean_us = 0;
  float calls = 0;       // In that time.
  float call_flops = 0;  // These two are 0 if they are unknown.
  float call_bytes = 0;
  float variance = 0;
  uint32_t type = 0;
  uint32_t row = 0;
  uint32_t scope = 0;  // An index into OpList::scopes.
  uint8_t samples = 1;
  bool is_on_device = false;
  bool has_origin = false;
  bool is_kernel = false;
};

// What an op's time is.
enum class Basis : uint8_t { kStepMeans, kTotalsPerStep, kTotals };

class OpList {
 public:
  OpList() : OpList(Table(TableHeading())) {}
  OpList(const StepStatistics& profile, Basis basis, Diagnostics& notes);

  // The text lives as long as the list.
  OpNames NamesOf(const OpTiming& op) const;
  absl::string_view ScopeOf(const OpTiming& op) const { return scopes[op.scope]; }

  // One op for each name.
  OpList SummedOverLayers() const;
  // The time of the devices' ops, divided among their kernels as the table `kernels` has it.
  OpList ByKernel(const Table& kernels) const;

  std::vector<OpTiming> timings;
  std::vector<absl::string_view> scopes = {""};
  // Of all ops, in the same time. They are 0 if they are unknown.
  double flops = 0;
  double bytes = 0;

 private:
  struct Sum;
  using Sums = std::map<std::pair<absl::string_view, absl::string_view>, Sum>;

  explicit OpList(Table table);
  explicit OpList(const Sums& by_placement_and_name);

  absl::string_view Text(uint32_t row, size_t name) const;

  Table table_;
  std::array<std::optional<size_t>, 6> name_columns_;  // In the order of OpNames.
};

}  // namespace tbforge::compare
