// A short cut for events laid out as every known producer writes them: fields in ascending order,
// each once, and nothing unknown. It reads whole words where the wire cursor reads bytes, and
// checks bounds once per field. For any other event it gives up, and the caller turns to ReadEvent.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/base/attributes.h"
#include "absl/strings/string_view.h"
#include "base/wire.h"
#include "importers/xplane/dump/event.h"

namespace tbforge::xplane {

// So many bytes after an event must be readable. No result depends on them.
inline constexpr size_t kUsualEventSlack = 64;

// Reads up to ten bytes, wherever the message ends. Null if the number is longer.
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

// The same for ids and lengths, which mostly take one byte.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline const char* ReadSmallVarint(const char* at, uint64_t& value) {
  value = static_cast<uint8_t>(*at);
  return value < 0x80 ? at + 1 : ReadWordVarint(at, value);
}

// [at, end) is all that follows the id of a stat.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool ReadUsualValue(const char* at, const char* end,
                                                        WireField& field) {
  field.tag = static_cast<uint8_t>(*at);
  if (field.tag == StatValue::kSigned || field.tag == StatValue::kUnsigned ||
      field.tag == StatValue::kReference) [[likely]] {
    return ReadWordVarint(at + 1, field.value) == end;
  }
  if (field.tag != StatValue::kText) return false;
  field.data = ReadSmallVarint(at + 1, field.value);
  return field.data != nullptr && field.data <= end &&
         field.value == static_cast<uint64_t>(end - field.data);
}

// After false, `event` and `stats` may hold part of the event.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool ReadUsualEvent(absl::string_view message, Event& event,
                                                        Stats& stats) {
  const char* at = message.data();
  const char* const end = at + message.size();
  if (*at != VarintTag(1)) return false;
  at = ReadSmallVarint(at + 1, event.type_id);
  if (at == nullptr || *at != VarintTag(2)) return false;
  uint64_t offset_ps = 0;
  uint64_t duration_ps = 0;
  at = ReadWordVarint(at + 1, offset_ps);
  if (at != nullptr && at < end && *at == VarintTag(3)) at = ReadWordVarint(at + 1, duration_ps);
  if (at == nullptr) return false;
  event.offset_ps = static_cast<int64_t>(offset_ps);
  event.duration_ps = static_cast<int64_t>(duration_ps);

  while (at < end) {
    uint64_t size = 0;
    const char* stat = *at == BytesTag(4) ? ReadSmallVarint(at + 1, size) : nullptr;
    if (stat == nullptr || stat >= end || size > static_cast<uint64_t>(end - stat)) return false;
    at = stat + size;
    uint64_t type_id = 0;
    const char* value = *stat == VarintTag(1) ? ReadSmallVarint(stat + 1, type_id) : nullptr;
    if (value == nullptr || value > at) return false;
    const StatKey key = stats.KeyOf(type_id);
    if (key != StatKey::kOther && !ReadUsualValue(value, at, stats.Put(key).field)) return false;
  }
  return at == end;
}

}  // namespace tbforge::xplane
