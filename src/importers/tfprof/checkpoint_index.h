// The <prefix>.index file of a TensorFlow checkpoint: a sorted table in LevelDB's format that says
// where in the data files each tensor lies.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tbforge::tfprof {

struct CheckpointEntry {
  int64_t type = 0;  // A tf::DataType.
  std::vector<int64_t> shape;
  int64_t shard = 0;
  uint64_t offset = 0;
  uint64_t size = 0;
  uint32_t masked_crc = 0;
  bool is_partitioned = false;
};

struct CheckpointIndex {
  int64_t shards = 0;
  bool is_big_endian = false;
  std::map<std::string, CheckpointEntry> entries;
};

absl::StatusOr<CheckpointIndex> ReadCheckpointIndex(absl::string_view bytes);

}  // namespace tbforge::tfprof
