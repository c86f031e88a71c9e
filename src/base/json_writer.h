// The one way in which tbforge writes JSON.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <new>
#include <optional>
#include <ostream>
#include <string>
#include <variant>

#include "absl/strings/string_view.h"
#include "base/heap.h"
#include "base/units.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"

namespace tbforge {

// Writes one JSON value. Text may hold any bytes, and those that are not UTF-8 become U+FFFD.
//
//   json.Object([&] {
//     json.Member("name", op.name);
//     json.ObjectsMember("kernels", op.kernels, [&](const Kernel& kernel) { ... });
//   });
class JsonWriter {
 public:
  // Without a stream, all that is written stays in text().
  explicit JsonWriter(std::ostream* out = nullptr) : out_(out) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { Flush(); }

  void Value(std::monostate /*unknown*/) { writer_.Null(); }
  void Value(absl::string_view text);
  void Value(const char* text) { Value(absl::string_view(text)); }
  void Value(bool truth) { writer_.Bool(truth); }
  void Value(std::integral auto number) { writer_.Int64(static_cast<int64_t>(number)); }
  // A number takes the fewest digits that read back as itself. JSON has no NaN or infinity, so they
  // become the strings "nan", "inf" and "-inf".
  void Value(std::floating_point auto number) {
    if (!std::isfinite(number)) return Value(ExactNumber(number));
    std::array<char, 32> digits;
    const char* end = WriteShortest(number, digits);
    // RapidJSON would copy byte by byte, so it writes only the comma.
    writer_.RawValue("", 0, rapidjson::kNumberType);
    std::memcpy(buffer_.Push(digits.size()), digits.data(), digits.size());
    buffer_.Pop(digits.data() + digits.size() - end);
  }
  template <typename T>
  void Value(const std::optional<T>& value) {
    value ? Value(*value) : Value(std::monostate());
  }
  template <typename... Types>
  void Value(const std::variant<Types...>& value) {
    std::visit([this](const auto& held) { this->Value(held); }, value);
  }
  // Items of an array. One that is the same as the item before it is copied, and not formatted
  // again.
  void Values(const auto& items, auto value_of, auto is_same) {
    for (auto item = items.begin(); item != items.end();) {
      const size_t start = buffer_.GetSize();
      Value(value_of(*item));
      const size_t last_size =
          item == items.begin() ? 0 : buffer_.GetSize() - start;  // With its comma.
      const auto& first = *item++;
      size_t repeats = 0;
      for (; last_size > 0 && item != items.end() && is_same(*item, first); ++item) ++repeats;
      if (repeats > 0) RepeatLast(last_size, repeats);
    }
  }
  // Like Value, but a whole number keeps its ".0", so that readers take it for a real one.
  void Real(double number);
  // Writes the bytes as they are, for a reader that must get a file's name back unchanged.
  void Bytes(absl::string_view bytes);

  void Key(absl::string_view key) { Value(key); }
  void StartObject() { writer_.StartObject(); }
  void EndObject();
  void StartArray() { writer_.StartArray(); }
  void EndArray();

  void Object(const auto& write_members) {
    StartObject();
    write_members();
    EndObject();
  }
  void Member(absl::string_view key, const auto& value) {
    Key(key);
    Value(value);
  }
  void ObjectMember(absl::string_view key, const auto& write_members) {
    Key(key);
    Object(write_members);
  }
  void ArrayMember(absl::string_view key, const auto& write_items) {
    Key(key);
    StartArray();
    write_items();
    EndArray();
  }
  void ValuesMember(absl::string_view key, const auto& values) {
    ArrayMember(key, [&] {
      for (const auto& value : values) Value(value);
    });
  }
  // An array with one object for each item.
  void ObjectsMember(absl::string_view key, const auto& items, const auto& write_members) {
    ArrayMember(key, [&] {
      for (const auto& item : items) Object([&] { write_members(item); });
    });
  }

  // Makes room for so many more bytes, which spares a large text its copies as it grows.
  void Reserve(size_t bytes) { buffer_.Reserve(bytes); }

  absl::string_view text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

 private:
  static const char* WriteShortest(double number, std::array<char, 32>& digits);
  static const char* WriteShortest(float number, std::array<char, 32>& digits) {
    return std::to_chars(digits.begin(), digits.end(), number).ptr;
  }
  void RepeatLast(size_t bytes, size_t times);
  void FlushIfDue();
  void Flush();

  std::ostream* out_;
  // RapidJSON's own allocator returns null when memory runs out, and then uses that.
  struct Allocator : rapidjson::CrtAllocator {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): RapidJSON calls it statically.
    void* Realloc(void* block, size_t old_size, size_t size) {
      void* moved = rapidjson::CrtAllocator::Realloc(block, old_size, size);
      if (moved == nullptr && size != 0) throw std::bad_alloc();
      if (old_size < size / 2) AdviseHugePages(moved, size);
      return moved;
    }
  };
  using Buffer = rapidjson::GenericStringBuffer<rapidjson::UTF8<>, Allocator>;

  Buffer buffer_;
  rapidjson::Writer<Buffer, rapidjson::UTF8<>, rapidjson::UTF8<>, Allocator> writer_{buffer_};
};

// `text` as a JSON string, with its quotes.
std::string QuoteJson(absl::string_view text);

}  // namespace tbforge
