#include "importers/xplane/dump/usual_event.h"

#include <bit>

namespace tbforge::xplane {

const UsualEventReader::Layout* UsualEventReader::Learn(const Plane& plane,
                                                        absl::string_view bytes) {
  static_assert(std::endian::native == std::endian::little);
  if (bytes.size() > UINT16_MAX) return nullptr;
  Layout& layout = by_size_[bytes.size() % kSizes];
  layout.plane = nullptr;  // Until it is whole.
  uint64_t present = 0;
  size_t count = 0;
  for (const char* at = bytes.begin(); at < bytes.end();) {
    uint64_t size = 0;
    const char* stat = *at == BytesTag(4) ? ReadSmallVarint(at + 1, size) : nullptr;
    if (stat == nullptr || stat >= bytes.end() || size > static_cast<uint64_t>(bytes.end() - stat))
      return nullptr;
    uint64_t type_id = 0;
    const char* value = *stat == VarintTag(1) ? ReadSmallVarint(stat + 1, type_id) : nullptr;
    if (value == nullptr || value > stat + size || value - at > 8 || count == layout.heads.size())
      return nullptr;
    const uint64_t mask = UINT64_MAX >> (64 - 8 * (value - at));
    layout.heads[count++] = {WordAt(at) & mask, mask, static_cast<size_t>(at - bytes.begin())};
    at = stat + size;
    const StatKey key = plane.stat_types.Find(type_id).key;
    layout.places[static_cast<size_t>(key)] = {static_cast<uint16_t>(value - bytes.begin()),
                                               static_cast<uint16_t>(at - value)};
    present |= Stats::Bit(key);
  }
  layout.plane = &plane;
  layout.size = bytes.size();
  layout.present = present & ~Stats::Bit(StatKey::kOther);
  layout.count = count;
  return &layout;
}

}  // namespace tbforge::xplane
