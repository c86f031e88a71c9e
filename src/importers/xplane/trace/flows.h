// Arrows from a launch on the host to the kernels or TPU programs that it started.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace tbforge::xplane {

struct FlowEnd {
  uint64_t key = 0;  // The same for a launch and its kernels.
  bool is_launch = false;
};

// Viewers count an arrow with one end as an error, so every end is counted before any is taken.
// Keys that count up, as a GPU's do, take a few bits each.
class Flows {
 public:
  void Count(const FlowEnd& end);

  // Appends the ids of the arrows at this end. A launch has one for each of its kernels.
  void Take(const FlowEnd& end, std::vector<uint64_t>& ids);

 private:
  class KeySet {
   public:
    bool Insert(uint64_t key);  // False if it was there.
    bool Contains(uint64_t key) const;

   private:
    absl::flat_hash_map<uint64_t, uint64_t> words_;
  };

  struct Kernels {
    uint64_t count = 1;
    uint64_t taken = 0;
  };

  KeySet launches_;
  KeySet taken_launches_;
  KeySet kernels_;
  absl::flat_hash_map<uint64_t, Kernels> several_kernels_;
};

}  // namespace tbforge::xplane
