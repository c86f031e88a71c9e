// A short cut for events laid out as every known producer writes them: fields in ascending order,
// each once, and nothing unknown. It reads whole words where the wire cursor reads bytes, and
// checks bounds once per field. For any other event it gives up, and the caller turns to ReadEvent.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/base/attributes.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/wire.h"
#include "base/word_varint.h"
#include "importers/xplane/dump/event.h"

namespace tbforge::xplane {

// So many bytes after an event must be readable. No result depends on them.
inline constexpr size_t kUsualEventSlack = 64;

inline constexpr uint64_t kAllStats = UINT64_MAX;

// It stops once it has the `wanted` stats, which are bits of Stats. After false, `event` and
// `stats` may hold part of the event.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool ReadUsualEvent(absl::string_view message, Event& event,
                                                        Stats& stats, uint64_t wanted = kAllStats) {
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

  uint64_t present = 0;
  const absl::Span<const StatKey> keys = stats.plane().key_by_small_id;
  while (at < end && (present & wanted) != wanted) {
    uint64_t size = 0;
    const char* stat = *at == BytesTag(4) ? ReadSmallVarint(at + 1, size) : nullptr;
    if (stat == nullptr || stat >= end || size > static_cast<uint64_t>(end - stat)) return false;
    at = stat + size;
    uint64_t type_id = 0;
    const char* value = *stat == VarintTag(1) ? ReadSmallVarint(stat + 1, type_id) : nullptr;
    if (value == nullptr || value > at || type_id >= keys.size()) return false;
    present |= stats.PutUnread(keys[type_id], value, at);
  }
  stats.SetUnread(present);
  return at <= end;
}

}  // namespace tbforge::xplane
