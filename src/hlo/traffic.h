// The bytes that an instruction reads and writes. This is traffic without caches, and an estimate.
#pragma once

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "hlo/module.h"

namespace tbforge::hlo {

// Whether an instruction only gives a name to data that is already there, as a bitcast does.
bool IsBookkeeping(const Instruction& instruction);

// It remembers what it found inside fusions, so it is not safe for concurrent use.
class TrafficModel {
 public:
  explicit TrafficModel(const Module& module) : module_(module) {}

  // A fusion counts only what crosses its boundary. The result is kSaturated where the program is
  // damaged. It means nothing for a loop, a branch or a call, whose insides do the moving.
  uint64_t BytesOf(const Instruction& instruction);

 private:
  uint64_t BytesOfFusion(const Computation& fused);
  // These two follow a value through a fusion, forwards to its users and backwards from a root.
  uint64_t BytesRead(const Instruction& value, int depth);
  uint64_t BytesReadBy(const Instruction& user, const Instruction& value, int depth);
  uint64_t BytesWritten(const Instruction* value, int depth);

  const Module& module_;
  absl::flat_hash_map<const Computation*, uint64_t> by_fusion_;
  absl::flat_hash_map<const Instruction*, uint64_t> read_;
  absl::flat_hash_map<const Instruction*, uint64_t> written_;
};

}  // namespace tbforge::hlo
