// Reads protobuf's wire format in place. The cursor does not allocate, recurse or know a schema,
// and it compares every length with the bytes left before using it.
#pragma once

#include <cstdint>
#include <cstring>

#include "absl/base/attributes.h"
#include "absl/strings/string_view.h"

namespace tbforge {

enum class WireType : uint8_t {
  kVarint = 0,
  kFixed64 = 1,
  kBytes = 2,
  kStartGroup = 3,
  kEndGroup = 4,
  kFixed32 = 5,
};

// A field's number and wire type together. Switching on it treats a known number with another
// wire type as an unknown field, as libprotobuf does.
constexpr uint32_t WireTag(uint32_t number, WireType type) {
  return number << 3 | static_cast<uint32_t>(type);
}
constexpr uint32_t VarintTag(uint32_t number) { return WireTag(number, WireType::kVarint); }
constexpr uint32_t Fixed64Tag(uint32_t number) { return WireTag(number, WireType::kFixed64); }
constexpr uint32_t Fixed32Tag(uint32_t number) { return WireTag(number, WireType::kFixed32); }
constexpr uint32_t BytesTag(uint32_t number) { return WireTag(number, WireType::kBytes); }

struct WireField {
  uint32_t tag = 0;
  uint64_t value = 0;          // The number, the fixed-width bits, or the length of the bytes.
  const char* data = nullptr;  // Set for WireType::kBytes only.

  absl::string_view bytes() const { return {data, static_cast<size_t>(value)}; }
  int64_t int64() const { return static_cast<int64_t>(value); }
};

enum class WireError : uint8_t { kNone, kCutShort, kBadVarint, kBadTag };

// In words that follow "at offset N: ".
constexpr absl::string_view Describe(WireError error) {
  switch (error) {
    case WireError::kCutShort:
      return "a field runs past the end of its message";
    case WireError::kBadVarint:
      return "a number is longer than ten bytes";
    case WireError::kBadTag:
      return "a field has an impossible number or type";
    case WireError::kNone:
      break;
  }
  return "no error";
}

//   WireCursor cursor(message);
//   for (WireField field; cursor.Next(field);) { switch (field.tag) { ... } }
//   if (!cursor.ok()) ...
class WireCursor {
 public:
  explicit WireCursor(absl::string_view message)
      : next_(message.data()), end_(message.data() + message.size()) {}

  // False at the end of the message and at the first error. Groups, which no format that we read
  // uses, come out as one field without a value.
  ABSL_ATTRIBUTE_ALWAYS_INLINE bool Next(WireField& field) {
    if (next_ == end_) return false;
    const char* at = next_;
    if (!ReadField(at, field)) [[unlikely]] {
      return false;
    }
    if ((field.tag & 7) == 3 || (field.tag & 7) == 4) [[unlikely]] {
      if (!SkipGroup(at, field.tag)) return false;
    }
    next_ = at;
    return true;
  }

  // A short cut for Next, if the field has the one-byte tag `tag` and holds under 16 kB.
  ABSL_ATTRIBUTE_ALWAYS_INLINE bool NextIfShort(uint32_t tag, WireField& field) {
    if (end_ - next_ < 3 || static_cast<uint8_t>(next_[0]) != tag) return false;
    uint64_t size = static_cast<uint8_t>(next_[1]);
    const char* data = next_ + 2;
    if (size >= 0x80) {
      const uint64_t high = static_cast<uint8_t>(*data++);
      if (high >= 0x80) return false;
      size += (high - 1) << 7;
    }
    if (size > static_cast<uint64_t>(end_ - data)) return false;
    field = {tag, size, data};
    next_ = data + size;
    return true;
  }

  // Reads one element of a packed repeated field.
  bool NextVarint(uint64_t& value) { return next_ != end_ && ReadVarint(next_, value); }

  bool ok() const { return error_ == WireError::kNone; }
  WireError error() const { return error_; }
  // The start of the next field; after an error, of the field that could not be read.
  const char* position() const { return next_; }

 private:
  bool Fail(WireError error) {
    error_ = error;
    return false;
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE bool ReadVarint(const char*& at, uint64_t& value) {
    if (at != end_ && static_cast<int8_t>(*at) >= 0) [[likely]] {
      value = static_cast<uint8_t>(*at++);
      return true;
    }
    value = 0;
    for (int shift = 0; shift < 70; shift += 7) {
      if (at == end_) return Fail(WireError::kCutShort);
      const auto byte = static_cast<uint8_t>(*at++);
      value |= static_cast<uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80) return true;
    }
    return Fail(WireError::kBadVarint);
  }

  template <typename Word>
  bool ReadFixed(const char*& at, uint64_t& value) {
    if (static_cast<size_t>(end_ - at) < sizeof(Word)) return Fail(WireError::kCutShort);
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    at += sizeof word;
    value = word;
    return true;
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE bool ReadField(const char*& at, WireField& field) {
    uint64_t tag = 0;
    if (!ReadVarint(at, tag)) return false;
    if (tag < 8 || tag > UINT32_MAX) return Fail(WireError::kBadTag);
    field.tag = static_cast<uint32_t>(tag);
    const auto type = static_cast<WireType>(tag & 7);
    if (type == WireType::kVarint) return ReadVarint(at, field.value);
    if (type == WireType::kBytes) {
      if (!ReadVarint(at, field.value)) return false;
      if (field.value > static_cast<uint64_t>(end_ - at)) return Fail(WireError::kCutShort);
      field.data = at;
      at += field.value;
      return true;
    }
    if (type == WireType::kFixed64) return ReadFixed<uint64_t>(at, field.value);
    if (type == WireType::kFixed32) return ReadFixed<uint32_t>(at, field.value);
    return type <= WireType::kEndGroup || Fail(WireError::kBadTag);
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE bool SkipGroup(const char*& at, uint32_t start_tag) {
    if ((start_tag & 7) == 4) return Fail(WireError::kBadTag);
    WireField inner;
    for (uint64_t depth = 1; depth > 0;) {
      if (!ReadField(at, inner)) return false;
      if ((inner.tag & 7) == 3) ++depth;
      if ((inner.tag & 7) == 4) --depth;
    }
    return inner.tag == start_tag + 1 || Fail(WireError::kBadTag);
  }

  const char* next_;
  const char* end_;
  WireError error_ = WireError::kNone;
};

}  // namespace tbforge
