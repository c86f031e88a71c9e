// What was measured in a capture. proto/profile_partial.proto describes each field.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/strings/string_view.h"
#include "base/content.h"
#include "base/text_pool.h"
#include "profile/model/ops.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

struct OpTotals : Op {
  int64_t calls = 0;
  int64_t total_ps = 0;
  int64_t self_ps = 0;
  int64_t step_calls = 0;
  int64_t step_self_ps = 0;
  int64_t aside_calls = 0;
  int64_t aside_ps = 0;
  int64_t uncounted_ps = 0;
  int64_t recompute_ps = 0;
  int64_t layout_ps = 0;
  int64_t padding_ps = 0;
  bool computes_on_host = false;
  bool is_matmul_known = false;
  bool has_flops = false;
  bool has_bytes = false;
  absl::uint128 flops = 0;
  absl::uint128 bytes = 0;
  absl::uint128 step_self_ns_squared = 0;
  std::vector<pb::ProductTotals> products;
  std::unique_ptr<pb::CollectiveTotals> collective;
};

struct KernelTotals {
  auto key() const {
    return std::tuple(TextKey{name}, TextKey{module}, TextKey{op}, TextKey{details});
  }

  absl::string_view name;
  absl::string_view module;
  absl::string_view op;
  absl::string_view details;
  int64_t calls = 0;
  int64_t total_ps = 0;
  int64_t min_ps = 0;
  int64_t max_ps = 0;
};

// A capture can have a million ops and kernels. As messages, each would own a copy of its names, so
// they are plain structs here and share them.
struct CaptureTotals {
  std::vector<OpTotals> ops;  // Both lists are sorted by key.
  std::vector<KernelTotals> kernels;
  std::shared_ptr<TextPool> names = std::make_shared<TextPool>();  // What those view.
  pb::ProfilePartial rest;
};

// Makes `kernel` view `names` instead of what it views now.
void KeepNames(KernelTotals& kernel, TextPool& names);

// These take the totals to and from the bytes of a pb::ProfilePartial.
void StoreTotals(const CaptureTotals& totals, PieceSink sink);
std::optional<CaptureTotals> LoadTotals(absl::string_view serialized);

}  // namespace tbforge::profile
