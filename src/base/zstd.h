// Zstandard, which packs what tbforge stores for itself.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "base/content.h"
#include "base/worker_pool.h"

namespace tbforge {

struct Packed {
  std::string frames;  // Several threads can unpack them at once.
  uint64_t unpacked_size = 0;
};

Packed PackZstd(Content content);

// Null if the frames give anything but `size` bytes. The caller sets a limit on `size`.
std::unique_ptr<char[]> UnpackZstd(absl::string_view frames, uint64_t size, WorkerPool& pool);

}  // namespace tbforge
