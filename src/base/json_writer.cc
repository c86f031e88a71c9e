#include "base/json_writer.h"

#include <algorithm>
#include <cstring>

#include "absl/algorithm/container.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace tbforge {
namespace {

constexpr size_t kFlushBytes = 64 << 10;

// Whether some byte has to be escaped or may not be UTF-8. This looks at eight bytes at a time.
bool NeedsCare(absl::string_view text) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  uint64_t top_bits = 0;
  const auto check = [&top_bits](uint64_t word) {
    top_bits |= word | (word - kEachByte * ' ') | ((word ^ kEachByte * '"') - kEachByte) |
                ((word ^ kEachByte * '\\') - kEachByte);
  };
  uint64_t word = 0;
  if (text.size() < sizeof word) {
    for (const char byte : text) check(kEachByte * static_cast<uint8_t>(byte));
  } else {
    for (size_t at = 0; at < text.size(); at += sizeof word) {
      std::memcpy(&word, text.data() + std::min(at, text.size() - sizeof word), sizeof word);
      check(word);
    }
  }
  return (top_bits & kEachByte * 0x80) != 0;
}

}  // namespace

void JsonWriter::Value(absl::string_view text) {
  const bool is_plain = !NeedsCare(text);
  if (!is_plain && absl::c_any_of(absl::StrSplit(text, '\n'), NeedsCare))
    return Bytes(RepairUtf8(text));
  // RapidJSON would copy byte by byte, so it writes only the comma and the opening quote.
  writer_.RawValue("\"", 1, rapidjson::kStringType);
  for (size_t end = 0; !is_plain && (end = text.find('\n')) != absl::string_view::npos;
       text.remove_prefix(end + 1))
    std::copy_n("\\n", 2, std::copy_n(text.data(), end, buffer_.Push(end + 2)));
  *std::ranges::copy(text, buffer_.Push(text.size() + 1)).out = '"';
}

// Most numbers are times in microseconds, made of whole picoseconds. For those, integer arithmetic
// gives what std::to_chars does in a fraction of its time.
const char* JsonWriter::WriteShortest(double number, std::array<char, 32>& digits) {
  constexpr int64_t kMillion = 1'000'000;
  // Within these bounds there are at most 15 digits, which all count, and an exponent is no
  // shorter.
  if (number >= 0.001 && number < 1e9) {
    const auto millionths = static_cast<int64_t>(
        number * kMillion + 0.5);  // NOLINT(bugprone-incorrect-roundings): it is checked.
    if (static_cast<double>(millionths) / kMillion == number &&
        millionths % (10'000 * kMillion) != 0) {
      char* point = std::to_chars(digits.begin(), digits.end(), millionths / kMillion).ptr;
      char* end = std::to_chars(point, digits.end(), kMillion + millionths % kMillion).ptr;
      *point = '.';
      while (end[-1] == '0') --end;
      return end == point + 1 ? point : end;
    }
  }
  return std::to_chars(digits.begin(), digits.end(), number).ptr;
}

void JsonWriter::RepeatLast(size_t bytes, size_t times) {
  char* const first = buffer_.Push(bytes * times) - bytes;
  const size_t all = bytes * (times + 1);
  for (size_t done = bytes; done < all; done *= 2)
    std::memcpy(first + done, first, std::min(done, all - done));
}

void JsonWriter::Real(double number) {
  if (!std::isfinite(number)) return Value(number);
  writer_.Double(number);
}

void JsonWriter::Bytes(absl::string_view bytes) {
  writer_.String(bytes.empty() ? "" : bytes.data(), static_cast<rapidjson::SizeType>(bytes.size()));
}

void JsonWriter::EndObject() {
  writer_.EndObject();
  FlushIfDue();
}

void JsonWriter::EndArray() {
  writer_.EndArray();
  FlushIfDue();
}

void JsonWriter::FlushIfDue() {
  if (writer_.IsComplete() || buffer_.GetSize() > kFlushBytes) Flush();
}

void JsonWriter::Flush() {
  if (out_ == nullptr) return;
  *out_ << text();
  buffer_.Clear();
}

std::string QuoteJson(absl::string_view text) {
  JsonWriter json;
  json.Value(text);
  return std::string(json.text());
}

}  // namespace tbforge
