#include "hlo/heap.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "hlo/saturating.h"

namespace tbforge::hlo {
namespace {

using HeapEvent = xla::BufferAssignment::HeapTrace::Event;

class Heap {
 public:
  explicit Heap(const absl::flat_hash_map<int64_t, uint64_t>& bytes_by_buffer)
      : bytes_by_buffer_(bytes_by_buffer) {}

  void Apply(const HeapEvent& event) {
    const int64_t id = event.buffer_id();
    const auto size = bytes_by_buffer_.find(id);
    if (size == bytes_by_buffer_.end()) return;
    if (event.kind() == HeapEvent::FREE) {
      if (live_.erase(id) == 0) return;
      Storage& storage = storages_[storage_by_buffer_[id]];
      if (--storage.users == 0) bytes_ -= std::min(bytes_, storage.holder.bytes);
      return;
    }
    if (!live_.insert(id).second) return;
    const auto shared = event.kind() == HeapEvent::SHARE
                            ? storage_by_buffer_.find(event.shared_with_id())
                            : storage_by_buffer_.end();
    const size_t index = shared == storage_by_buffer_.end() ? storages_.size() : shared->second;
    if (index == storages_.size()) storages_.push_back({.holder = {id, size->second}});
    storage_by_buffer_[id] = index;
    if (Storage& storage = storages_[index]; storage.users++ == 0) {
      storage.holder.buffer_id = id;
      bytes_ = Plus(bytes_, storage.holder.bytes);
    }
  }

  uint64_t bytes() const { return bytes_; }

  std::vector<HeapUse::Live> Holders() const {
    std::vector<HeapUse::Live> holders;
    for (const Storage& storage : storages_) {
      if (storage.users > 0) holders.push_back(storage.holder);
    }
    return holders;
  }

 private:
  // Memory that one buffer uses, or several that share it.
  struct Storage {
    HeapUse::Live holder;
    int64_t users = 0;
  };

  const absl::flat_hash_map<int64_t, uint64_t>& bytes_by_buffer_;
  std::vector<Storage> storages_;
  absl::flat_hash_map<int64_t, size_t> storage_by_buffer_;
  absl::flat_hash_set<int64_t> live_;
  uint64_t bytes_ = 0;
};

}  // namespace

HeapUse ReplayHeap(const xla::BufferAssignment::HeapTrace& trace,
                   const absl::flat_hash_map<int64_t, uint64_t>& bytes_by_buffer) {
  HeapUse use;
  int events_to_peak = 0;
  Heap heap(bytes_by_buffer);
  for (int i = 0; i < trace.events_size(); ++i) {
    const HeapEvent& event = trace.events(i);
    heap.Apply(event);
    if (i == 0 || event.instruction_name() != trace.events(i - 1).instruction_name())
      use.bytes_by_instruction.push_back(0);
    use.bytes_by_instruction.back() = std::max(use.bytes_by_instruction.back(), heap.bytes());
    if (heap.bytes() > use.peak_bytes) {
      use.peak_bytes = heap.bytes();
      events_to_peak = i + 1;
    }
  }
  // A second replay is cheaper than a copy of the live buffers at each new maximum.
  Heap at_peak(bytes_by_buffer);
  for (int i = 0; i < events_to_peak; ++i) at_peak.Apply(trace.events(i));
  use.live_at_peak = at_peak.Holders();
  return use;
}

}  // namespace tbforge::hlo
