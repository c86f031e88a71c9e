// Zstandard, which packs what tbforge stores for itself.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "base/content.h"

namespace tbforge {

struct Packed {
  std::string frame;
  uint64_t unpacked_size = 0;
};

Packed PackZstd(Content content);

// Null if the frame gives anything but `size` bytes. The caller sets a limit on `size`.
std::unique_ptr<char[]> UnpackZstd(absl::string_view frame, uint64_t size);

}  // namespace tbforge
