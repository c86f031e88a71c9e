#include "importers/xplane/dump/usual_event.h"

#include <algorithm>

namespace tbforge::xplane {

const UsualEventReader::Layout* UsualEventReader::Learn(const Plane& plane,
                                                        absl::string_view bytes) {
  if (bytes.size() > UINT16_MAX) return nullptr;
  Layout& layout = by_size_[bytes.size() % kSizes];
  layout.plane = nullptr;  // Until it is whole.
  const size_t padded_size = (bytes.size() + sizeof(Chunk) - 1) / sizeof(Chunk) * sizeof(Chunk);
  layout.model.assign(bytes.data(), bytes.data() + padded_size);
  layout.mask.assign(padded_size, 0);
  uint64_t present = 0;
  for (const char* at = bytes.begin(); at < bytes.end();) {
    uint64_t size = 0;
    const char* stat = *at == BytesTag(4) ? ReadSmallVarint(at + 1, size) : nullptr;
    if (stat == nullptr || stat >= bytes.end() || size > static_cast<uint64_t>(bytes.end() - stat))
      return nullptr;
    uint64_t type_id = 0;
    const char* value = *stat == VarintTag(1) ? ReadSmallVarint(stat + 1, type_id) : nullptr;
    // An id that the plane lacks is a sign of damage, for which ReadEvent looks more closely.
    if (value == nullptr || value > stat + size || plane.stat_types.IndexOf(type_id) == 0)
      return nullptr;
    std::fill_n(&layout.mask[at - bytes.begin()], value - at, '\xff');
    at = stat + size;
    const StatKey key = plane.stat_types.Find(type_id).key;
    layout.places[static_cast<size_t>(key)] = {static_cast<uint16_t>(value - bytes.begin()),
                                               static_cast<uint16_t>(at - value)};
    present |= Stats::Bit(key);
  }
  layout.plane = &plane;
  layout.size = bytes.size();
  layout.present = present & ~Stats::Bit(StatKey::kOther);
  return &layout;
}

}  // namespace tbforge::xplane
