// What the scan numbers while it reads, so that an event need only keep a number.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/string_view.h"

namespace tbforge::xplane {

// All that tells the events of one OpVariant from those of another. Its text is viewed in the dump.
struct EventKey {
  uint32_t plane = 0;
  uint32_t event_type = 0;
  std::optional<int64_t> program_id;
  absl::string_view hlo_op;
  absl::string_view tf_op;
  absl::string_view kernel_details;
  absl::string_view hlo_module;  // It tells programs apart where they have no id.
  int64_t cpu_ordinal = 0;
  bool is_in_graph = false;
  // These follow from the above.
  absl::string_view jax_name;
  bool is_memcpy = false;

  bool operator==(const EventKey& other) const {
    return plane == other.plane && event_type == other.event_type &&
           program_id == other.program_id && hlo_op == other.hlo_op && tf_op == other.tf_op &&
           kernel_details == other.kernel_details && hlo_module == other.hlo_module &&
           cpu_ordinal == other.cpu_ordinal && is_in_graph == other.is_in_graph;
  }
  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const EventKey& key) {
    return Hasher::combine(std::move(hasher), key.plane, key.event_type, key.hlo_op, key.tf_op,
                           key.program_id.value_or(0), key.cpu_ordinal);
  }
};

// Stands for an EventKey whose text is all in its plane's table, and is quicker to look up.
struct EventKeyIds {
  int64_t program_id = 0;
  uint32_t event_type = 0;
  int32_t hlo_op = -1;
  int32_t tf_op = -1;
  int32_t kernel_details = -1;
  int32_t hlo_module = -1;
  int32_t place = 0;  // The ordinal of a CPU, or whether a kernel is in a graph.

  bool operator==(const EventKeyIds&) const = default;
  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const EventKeyIds& ids) {
    return Hasher::combine(std::move(hasher), ids.program_id, ids.event_type, ids.hlo_op, ids.tf_op,
                           ids.kernel_details, ids.hlo_module, ids.place);
  }
};

// A GPU or host names its allocators, and a TPU numbers them.
struct Allocator {
  absl::string_view name;
  int64_t tpu_index = 0;

  bool operator==(const Allocator&) const = default;
  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const Allocator& allocator) {
    return Hasher::combine(std::move(hasher), allocator.name, allocator.tpu_index);
  }
};

}  // namespace tbforge::xplane
