// Decodes events and stats in place. Field numbers are those of proto/xplane.proto.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "base/wire.h"
#include "base/word_varint.h"
#include "importers/xplane/dump/space.h"

namespace tbforge::xplane {

inline constexpr uint32_t kLineEventTag = BytesTag(4);

// About 26 days. Times are held within it, so that adding two cannot overflow.
inline constexpr int64_t kMaxTimePs = int64_t{1} << 61;
constexpr int64_t ClampTime(int64_t ps) { return std::clamp(ps, -kMaxTimePs, kMaxTimePs); }
constexpr int64_t ClampDuration(int64_t ps) { return std::clamp<int64_t>(ps, 0, kMaxTimePs); }

// The value of an XStat. Producers are free to store one stat with different types, so each
// accessor converts what it can.
struct StatValue {
  enum Tag : uint32_t {
    kDouble = Fixed64Tag(2),
    kUnsigned = VarintTag(3),
    kSigned = VarintTag(4),
    kText = BytesTag(5),
    kBytes = BytesTag(6),
    kReference = VarintTag(7),
  };

  // Unsigned numbers keep their 64 bits.
  bool is_integer() const { return field.tag == kSigned || field.tag == kUnsigned; }
  std::optional<int64_t> Integer(const Plane& plane) const;
  std::optional<double> Real(const Plane& plane) const;
  // Empty for a number.
  absl::string_view Text(const Plane& plane) const {
    if (field.tag == kReference) return plane.stat_types.Find(field.value).name;
    return field.tag == kText || field.tag == kBytes ? field.bytes() : absl::string_view();
  }

  WireField field;  // Its tag is 0 if the stat has no value.
};

struct Stat {
  uint64_t type_id = 0;
  StatValue value;
};

ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool ReadStat(absl::string_view message, Stat& stat) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    switch (field.tag) {
      case VarintTag(1):
        stat.type_id = field.value;
        break;
      case StatValue::kDouble:
      case StatValue::kUnsigned:
      case StatValue::kSigned:
      case StatValue::kText:
      case StatValue::kBytes:
      case StatValue::kReference:
        stat.value.field = field;
        break;
      default:
        break;
    }
  }
  return cursor.ok();
}

struct Event {
  uint64_t type_id = 0;
  int64_t offset_ps = 0;
  int64_t duration_ps = 0;
  std::optional<int64_t> occurrences;  // If set, the event is a total and has no position.
};

// Calls on_stat(serialized XStat) for each stat; it returns false if that is damaged.
template <typename OnStat>
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool ReadEvent(absl::string_view message, Event& event,
                                                   OnStat on_stat) {
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(4)) {
      if (!on_stat(field.bytes())) return false;
    } else if (field.tag == VarintTag(1)) {
      event.type_id = field.value;
    } else if (field.tag == VarintTag(2)) {
      event.offset_ps = field.int64();
      event.occurrences.reset();
    } else if (field.tag == VarintTag(3)) {
      event.duration_ps = field.int64();
    } else if (field.tag == VarintTag(5)) {
      event.offset_ps = 0;
      event.occurrences = field.int64();
    }
  }
  return cursor.ok();
}

// Field 1 of an event, its type. Real files put it first, so this tells what can be
// passed over without decoding the rest.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline uint64_t PeekTypeId(absl::string_view message) {
  if (message.size() > 2 && message[0] == VarintTag(1)) [[likely]] {
    const uint64_t low = static_cast<uint8_t>(message[1]);
    // Without a branch, as ids of one byte and of two come in no order.
    const uint64_t high = static_cast<uint8_t>(message[2]) & -(low >> 7);
    if (high < 0x80) [[likely]]
      return (low & 0x7f) | high << 7;
  }
  WireCursor cursor(message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == VarintTag(1)) [[likely]] {
      return field.value;
    }
  }
  return 0;
}

// Calls on_stat(serialized XStat) for each stat that holds for all events of a type.
template <typename OnStat>
void ForEachStat(const EventType& type, OnStat on_stat) {
  WireCursor cursor(type.message);
  for (WireField field; cursor.Next(field);) {
    if (field.tag == BytesTag(5)) on_stat(field.bytes());
  }
}

// The stats with a StatKey on one event, event type or plane. A later value replaces an earlier
// one.
class Stats {
 public:
  static constexpr uint64_t Bit(StatKey key) { return uint64_t{1} << static_cast<int>(key); }

  explicit Stats(const Plane& plane) : plane_(plane) {}

  static Stats OfPlane(const Plane& plane);
  const Plane& plane() const { return plane_; }

  void Clear() {
    present_ = 0;
    places_ = nullptr;
    is_damaged_ = false;
  }

  // Takes a serialized XStat; false if it is damaged.
  bool Add(absl::string_view message);
  void AddAll(const EventType& type);

  // For UsualEventReader. Most stats are never asked for, so a value is decoded only then. A place
  // is that of what follows the stat's id, counted from `unread`.
  struct Place {
    uint16_t offset = 0;
    uint16_t size = 0;
  };
  using Places = std::array<Place, static_cast<size_t>(StatKey::kCount)>;
  void SetUnread(const char* unread, const Places& places, uint64_t present) {
    unread_ = unread;
    places_ = &places;
    present_ = present;
  }
  // Whether a value that was asked for could not be decoded.
  bool is_damaged() const { return is_damaged_; }

  bool empty() const { return present_ == 0; }
  bool Has(StatKey key) const { return (present_ & Bit(key)) != 0; }
  bool HasAny(auto... keys) const { return (present_ & (Bit(keys) | ...)) != 0; }
  std::optional<int64_t> Integer(StatKey key) const {
    return Has(key) ? ValueOf(key).Integer(plane_) : std::nullopt;
  }
  // For the scan, where passing an optional around costs more than decoding the number.
  ABSL_ATTRIBUTE_ALWAYS_INLINE int64_t IntegerOr(StatKey key, int64_t fallback) const {
    if (!Has(key)) return fallback;
    if (uint64_t number = 0; ReadNumber(key, number) == StatValue::kSigned) [[likely]]
      return static_cast<int64_t>(number);
    return Integer(key).value_or(fallback);
  }
  // The id under which the plane holds the stat's text: 0 without the stat, and -1 if the event
  // holds the value itself.
  ABSL_ATTRIBUTE_ALWAYS_INLINE int32_t TextId(StatKey key) const {
    if (!Has(key)) return 0;
    uint64_t id = 0;
    return ReadNumber(key, id) == StatValue::kReference && id - 1 < INT32_MAX
               ? static_cast<int32_t>(id)
               : -1;
  }
  std::optional<double> Real(StatKey key) const {
    return Has(key) ? ValueOf(key).Real(plane_) : std::nullopt;
  }
  absl::string_view Text(StatKey key) const {
    return Has(key) ? ValueOf(key).Text(plane_) : absl::string_view();
  }

 private:
  static_assert(static_cast<int>(StatKey::kCount) <= 64);

  ABSL_ATTRIBUTE_ALWAYS_INLINE absl::string_view Unread(StatKey key) const {
    const Place place = (*places_)[static_cast<size_t>(key)];
    return {unread_ + place.offset, place.size};
  }

  // The tag of the value if that is a varint, with kSigned for kUnsigned too. Otherwise it is
  // another tag, or 0.
  ABSL_ATTRIBUTE_ALWAYS_INLINE uint32_t ReadNumber(StatKey key, uint64_t& number) const {
    uint32_t tag = 0;
    if (places_ != nullptr) [[likely]] {
      const absl::string_view bytes = Unread(key);
      const char* end = bytes.size() <= 3 ? ReadSmallVarint(bytes.data() + 1, number)
                                          : ReadWordVarint(bytes.data() + 1, number);
      if (end == bytes.end()) tag = static_cast<uint8_t>(*bytes.data());
    } else {
      tag = values_[static_cast<size_t>(key)].field.tag;
      number = values_[static_cast<size_t>(key)].field.value;
    }
    return tag == StatValue::kUnsigned ? StatValue::kSigned : tag;
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE StatValue ValueOf(StatKey key) const {
    if (places_ == nullptr) return values_[static_cast<size_t>(key)];
    const absl::string_view bytes = Unread(key);
    const bool is_short_text = bytes.size() - 2 < 0x80 && bytes[0] == StatValue::kText &&
                               static_cast<uint8_t>(bytes[1]) == bytes.size() - 2;
    return is_short_text ? StatValue{{StatValue::kText, bytes.size() - 2, bytes.data() + 2}}
                         : Decode(bytes);
  }
  StatValue Decode(absl::string_view fields) const;

  const Plane& plane_;
  uint64_t present_ = 0;
  const char* unread_ = nullptr;
  const Places* places_ = nullptr;  // Null if the values are in `values_`.
  mutable bool is_damaged_ = false;

  std::array<StatValue, static_cast<size_t>(StatKey::kCount)> values_;
};

}  // namespace tbforge::xplane
