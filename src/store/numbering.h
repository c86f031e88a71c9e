// Gives distinct values consecutive numbers.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "base/spin_lock.h"

namespace tbforge::store {

// Threads may share one, so that each value is held once however many of them meet it. Which value
// gets which number then differs from run to run, and no result may depend on it.
template <typename T>
class Numbering {
 public:
  Numbering() = default;
  Numbering(const Numbering&) = delete;
  Numbering& operator=(const Numbering&) = delete;

  uint32_t Number(const T& value) {
    return Number(value, absl::HashOf(value), [&] { return value; });
  }

  // For a value that views memory: `keep` is called once, and returns an equal one that lasts.
  uint32_t Number(const T& value, size_t hash, auto keep) {
    Shard& shard = shards_[hash >> (64 - kShardBits)];
    const std::lock_guard lock(shard.adding);
    const Sought sought = {static_cast<uint32_t>(hash), &value, this};
    if (const auto known = shard.entries.find(sought); known != shard.entries.end())
      return known->number;
    const uint32_t number = Append(keep);
    shard.entries.insert({sought.hash, number});
    return number;
  }

  const T& operator[](uint32_t number) const {
    const size_t place = size_t{number} + kFirstChunk;
    return chunks_[std::bit_width(place) - std::bit_width(kFirstChunk)]
        .data()[place - std::bit_floor(place)];
  }

  // These two are for when no thread adds any more.
  uint32_t size() const { return size_; }
  void ForgetHashes() {
    for (Shard& shard : shards_) shard.entries = {};
  }

 private:
  static constexpr int kShardBits = 5;
  static constexpr size_t kFirstChunk = 256;

  // With part of the hash in each entry, a table grows and misses without a look at the values.
  struct Entry {
    uint32_t hash;
    uint32_t number;
  };
  struct Sought {
    uint32_t hash;
    const T* value;
    const Numbering* owner;
  };
  struct ByHash {
    using is_transparent = void;
    size_t operator()(const auto& entry) const { return entry.hash; }
    bool operator()(const Entry& a, const Entry& b) const { return a.number == b.number; }
    bool operator()(const Entry& a, const Sought& b) const {
      return a.hash == b.hash && (*b.owner)[a.number] == *b.value;
    }
  };
  struct alignas(64) Shard {
    SpinLock adding;
    absl::flat_hash_set<Entry, ByHash, ByHash> entries;
  };

  // Each chunk is twice as large as the one before and never moves, so readers need no lock.
  uint32_t Append(auto keep) {
    const std::lock_guard lock(appending_);
    const size_t place = size_t{size_} + kFirstChunk;
    std::vector<T>& chunk = chunks_[std::bit_width(place) - std::bit_width(kFirstChunk)];
    if (chunk.capacity() == 0) chunk.reserve(place);
    chunk.push_back(keep());
    return size_++;
  }

  std::array<Shard, 1 << kShardBits> shards_;
  SpinLock appending_;
  std::array<std::vector<T>, 25> chunks_;
  uint32_t size_ = 0;
};

}  // namespace tbforge::store
