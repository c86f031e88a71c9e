// A short cut for events laid out as every known producer writes them: fields in ascending order,
// each once, and nothing unknown. For any other event it gives up, and the caller turns to
// ReadEvent.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/strings/string_view.h"
#include "base/wire.h"
#include "base/word_varint.h"
#include "importers/xplane/dump/event.h"

namespace tbforge::xplane {

// So many bytes after an event must be readable. No result depends on them.
inline constexpr size_t kUsualEventSlack = 64;

// Walking from one stat to the next is a chain of loads, each waiting for the last. But stats that
// take as many bytes as an earlier event's mostly lie as those did, which can be checked all at
// once.
class UsualEventReader {
 public:
  // `stats` holds until the next call. After false, it and `event` may hold part of the event.
  ABSL_ATTRIBUTE_ALWAYS_INLINE bool Read(absl::string_view message, Event& event, Stats& stats) {
    const char* at = message.data();
    const char* const end = at + message.size();
    if (*at != VarintTag(1)) return false;
    at = ReadSmallVarint(at + 1, event.type_id);
    if (at == nullptr || *at != VarintTag(2)) return false;
    uint64_t offset_ps = 0;
    uint64_t duration_ps = 0;
    at = ReadWordVarint(at + 1, offset_ps);
    if (at != nullptr && at < end && *at == VarintTag(3)) at = ReadWordVarint(at + 1, duration_ps);
    if (at == nullptr || at > end) return false;
    event.offset_ps = static_cast<int64_t>(offset_ps);
    event.duration_ps = static_cast<int64_t>(duration_ps);
    if (at == end) return true;

    const absl::string_view bytes(at, end - at);
    const Layout* layout = &by_size_[bytes.size() % kSizes];
    if (!layout->Fits(stats.plane(), bytes)) [[unlikely]]
      layout = Learn(stats.plane(), bytes);
    if (layout != nullptr) stats.SetUnread(at, layout->places, layout->present);
    return layout != nullptr;
  }

 private:
  static constexpr size_t kSizes = 128;

  struct Layout {
    // The bytes of a stat up to its value: a tag, its length, a tag and its id.
    struct Head {
      uint64_t bits = 0;
      uint64_t mask = 0;
      size_t offset = 0;
    };

    ABSL_ATTRIBUTE_ALWAYS_INLINE bool Fits(const Plane& other, absl::string_view bytes) const {
      if (size != bytes.size() || plane != &other) return false;
      uint64_t differences = 0;
      for (size_t i = 0; i < count; ++i)
        differences |= (WordAt(bytes.data() + heads[i].offset) & heads[i].mask) ^ heads[i].bits;
      return differences == 0;
    }

    const Plane* plane = nullptr;
    size_t size = 0;
    uint64_t present = 0;
    size_t count = 0;
    Stats::Places places;
    std::array<Head, 24> heads;  // An allocator's events have the most, with 15.
  };

  static uint64_t WordAt(const char* at) {
    uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
  }

  // Null if the stats are not usual.
  const Layout* Learn(const Plane& plane, absl::string_view bytes);

  std::vector<Layout> by_size_ = std::vector<Layout>(kSizes);
};

}  // namespace tbforge::xplane
