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
  // `stats` must be clear, and holds until the next call. After false, `event` may be half read.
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

  // The compiler works on so many bytes at once.
  using Chunk = uint64_t __attribute__((vector_size(16)));
  static_assert(sizeof(Chunk) <= kUsualEventSlack);

  static Chunk ChunkAt(const char* at) {
    Chunk chunk;
    std::memcpy(&chunk, at, sizeof chunk);
    return chunk;
  }

  struct Layout {
    ABSL_ATTRIBUTE_ALWAYS_INLINE bool Fits(const Plane& other, absl::string_view bytes) const {
      if (size != bytes.size() || plane != &other) return false;
      Chunk differences = {};
      for (size_t at = 0; at < size; at += sizeof(Chunk))
        differences |= (ChunkAt(bytes.data() + at) ^ ChunkAt(&model[at])) & ChunkAt(&mask[at]);
      return (differences[0] | differences[1]) == 0;
    }

    const Plane* plane = nullptr;
    size_t size = 0;
    // The earlier event's bytes, and which of them are no value. Both end in whole chunks.
    std::vector<char> model;
    std::vector<char> mask;
    uint64_t present = 0;
    Stats::Places places;
  };

  // Null if the stats are not usual.
  const Layout* Learn(const Plane& plane, absl::string_view bytes);

  std::vector<Layout> by_size_ = std::vector<Layout>(kSizes);
};

}  // namespace tbforge::xplane
