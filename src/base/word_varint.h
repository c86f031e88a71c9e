// Reads protobuf's varints a word at a time. Ten bytes must be readable, wherever the message ends.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "absl/base/attributes.h"

namespace tbforge {

// Returns the end of the number, or null if it has more than ten bytes.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline const char* ReadWordVarint(const char* at, uint64_t& value) {
  uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  const uint64_t last_bytes = ~word & 0x8080808080808080;
  word &= (last_bytes ^ (last_bytes - 1)) & 0x7f7f7f7f7f7f7f7f;
  word = (word & 0x007f007f007f007f) | (word & 0x7f007f007f007f00) >> 1;
  word = (word & 0x00003fff00003fff) | (word & 0x3fff00003fff0000) >> 2;
  value = (word & 0x000000000fffffff) | (word & 0x0fffffff00000000) >> 4;
  if (last_bytes != 0) [[likely]] {
    return at + std::countr_zero(last_bytes) / 8 + 1;
  }
  value |= static_cast<uint64_t>(at[8] & 0x7f) << 56;
  if (static_cast<int8_t>(at[8]) >= 0) return at + 9;
  value |= static_cast<uint64_t>(at[9]) << 63;
  return static_cast<int8_t>(at[9]) >= 0 ? at + 10 : nullptr;
}

// The same for ids and lengths, which mostly take one or two bytes.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline const char* ReadSmallVarint(const char* at, uint64_t& value) {
  value = static_cast<uint8_t>(*at);
  if (value < 0x80) return at + 1;
  const uint64_t high = static_cast<uint8_t>(at[1]);
  if (high >= 0x80) [[unlikely]]
    return ReadWordVarint(at, value);
  value += (high - 1) << 7;
  return at + 2;
}

}  // namespace tbforge
