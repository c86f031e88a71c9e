// CRC-32C (Castagnoli), the checksum of TFRecord files and checkpoints.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace tbforge {

// Uses the processor's instruction where there is one. `before` is the checksum of earlier bytes.
uint32_t Crc32c(absl::string_view bytes, uint32_t before = 0);
uint32_t PortableCrc32c(absl::string_view bytes, uint32_t before = 0);

// The form in which the checksum is stored.
constexpr uint32_t MaskCrc(uint32_t crc) { return (crc >> 15 | crc << 17) + 0xa282ead8U; }

}  // namespace tbforge
