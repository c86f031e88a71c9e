// Zstandard, which packs what tbforge stores for itself.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/content.h"

namespace tbforge {

struct Packed {
  std::string frame;
  uint64_t unpacked_size = 0;
};

Packed PackZstd(Content content);

// It is an error if the frame gives anything but `size` bytes. The caller sets a limit on `size`.
absl::StatusOr<std::string> UnpackZstd(absl::string_view frame, uint64_t size);

}  // namespace tbforge
