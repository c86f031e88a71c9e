#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace tbforge::xplane {

// Stands for an EventKey whose text is all in its plane's table, in a fifth of the bytes.
struct EventKeyIds {
  int64_t program_id = 0;
  uint32_t event_type = 0;
  int32_t hlo_op = -1;
  int32_t tf_op = -1;
  int32_t kernel_details = -1;
  int32_t hlo_module = -1;

  bool operator==(const EventKeyIds&) const = default;
  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const EventKeyIds& ids) {
    return Hasher::combine(std::move(hasher), ids.program_id, ids.event_type, ids.hlo_op, ids.tf_op,
                           ids.kernel_details, ids.hlo_module);
  }
};

// The numbers of one plane's keys. A large model's do not fit the processor's cache, but its ops
// run in much the same order each step. So what came next the last time is tried before hashing.
class EventKeyCache {
 public:
  // Calls `number_key` for ids that it has not met.
  template <typename NumberKey>
  uint32_t Find(const EventKeyIds& ids, NumberKey number_key) {
    uint32_t at = entries_[last_].next;
    if (entries_[at].ids != ids) {
      const auto [known, is_new] = index_.try_emplace(ids, static_cast<uint32_t>(entries_.size()));
      at = entries_[last_].next = known->second;
      if (is_new) entries_.push_back({ids, number_key()});
    }
    last_ = at;
    return entries_[at].variant;
  }

 private:
  struct Entry {
    EventKeyIds ids;
    uint32_t variant = 0;
    uint32_t next = 0;
  };

  std::vector<Entry> entries_ = {Entry()};  // No event has the ids of the first.
  absl::flat_hash_map<EventKeyIds, uint32_t> index_;
  uint32_t last_ = 0;
};

}  // namespace tbforge::xplane
