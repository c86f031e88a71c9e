// Replays the compiler's record of when each temporary buffer is live.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {

struct HeapUse {
  struct Live {
    int64_t buffer_id = 0;
    uint64_t bytes = 0;
  };

  uint64_t peak_bytes = 0;
  // At the first moment of the peak. Buffers that share storage appear once.
  std::vector<Live> live_at_peak;
  // The most in use at each instruction that takes or frees a buffer, in the order of the schedule.
  std::vector<uint64_t> bytes_by_instruction;
};

// Events of a buffer that `bytes_by_buffer` lacks are passed over.
HeapUse ReplayHeap(const xla::BufferAssignment::HeapTrace& trace,
                   const absl::flat_hash_map<int64_t, uint64_t>& bytes_by_buffer);

}  // namespace tbforge::hlo
