#include "importers/xplane/dump/event.h"

#include <bit>
#include <cassert>
#include <cmath>

#include "absl/strings/numbers.h"

namespace tbforge::xplane {

std::optional<int64_t> StatValue::Integer(const Plane& plane) const {
  if (is_integer()) return field.int64();
  if (field.tag == kDouble) {
    const auto real = std::bit_cast<double>(field.value);
    if (std::abs(real) < 0x1p63) return static_cast<int64_t>(real);
  }
  if (int64_t value = 0; absl::SimpleAtoi(Text(plane), &value)) return value;
  if (uint64_t value = 0; absl::SimpleAtoi(Text(plane), &value)) return static_cast<int64_t>(value);
  return std::nullopt;
}

std::optional<double> StatValue::Real(const Plane& plane) const {
  if (field.tag == kDouble) return std::bit_cast<double>(field.value);
  if (field.tag == kUnsigned) return static_cast<double>(field.value);
  if (field.tag == kSigned) return static_cast<double>(field.int64());
  if (double value = 0; absl::SimpleAtod(Text(plane), &value)) return value;
  return std::nullopt;
}

Stats Stats::OfPlane(const Plane& plane) {
  Stats stats(plane);
  for (const absl::string_view stat : plane.stats) stats.Add(stat);
  return stats;
}

bool Stats::Add(absl::string_view message) {
  assert(places_ == nullptr);
  Stat stat;
  if (!ReadStat(message, stat)) return false;
  const StatKey key = plane_.stat_types.Find(stat.type_id).key;
  values_[static_cast<size_t>(key)] = stat.value;
  if (key != StatKey::kOther) present_ |= Bit(key);
  return true;
}

StatValue Stats::Decode(absl::string_view fields) const {
  Stat stat;
  if (ReadStat(fields, stat)) return stat.value;
  is_damaged_ = true;
  return {};
}

void Stats::AddAll(const EventType& type) {
  ForEachStat(type, [this](absl::string_view stat) { Add(stat); });
}

}  // namespace tbforge::xplane
