#include "base/text.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace tbforge {
namespace {

constexpr absl::string_view kReplacement = "\xef\xbf\xbd";

bool IsContinuation(char byte) { return U8_IS_TRAIL(byte); }

struct Character {
  char32_t code = 0;
  absl::string_view bytes;  // Those of U+FFFD if the text was not valid.
};

Character TakeCharacter(absl::string_view& text) {
  size_t size = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): within ICU's macro.
  U8_NEXT(text.data(), size, text.size(), code);
  const absl::string_view bytes = text.substr(0, size);
  text.remove_prefix(size);
  return code < 0 ? Character{U'\ufffd', kReplacement}
                  : Character{static_cast<char32_t>(code), bytes};
}

// The marks that reorder text count too: they can make one name look like another.
bool IsControl(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

// It does not stop early, so that the compiler can test many bytes at once.
bool AllWithin(absl::string_view text, uint8_t low, uint8_t high) {
  uint8_t most = 0;
  for (const char byte : text) most = std::max(most, static_cast<uint8_t>(byte - low));
  return most <= high - low;
}

std::string Repair(absl::string_view text, bool spell_out_controls) {
  if (spell_out_controls ? IsPlainAscii(text) : AllWithin(text, 0, 0x7f)) return std::string(text);
  std::string repaired;
  repaired.reserve(text.size());
  while (!text.empty()) {
    const size_t plain =
        std::ranges::find_if(text, [](char byte) { return byte < ' ' || byte > '~'; }) -
        text.begin();
    repaired.append(text.data(), plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto [code, bytes] = TakeCharacter(text);
    if (!spell_out_controls || !IsControl(code)) {
      repaired.append(bytes.data(), bytes.size());
    } else if (code < 0x100) {
      absl::StrAppendFormat(&repaired, "\\x%02x", static_cast<uint32_t>(code));
    } else {
      absl::StrAppendFormat(&repaired, "\\u%04x", static_cast<uint32_t>(code));
    }
  }
  return repaired;
}

size_t OffsetOfCharacter(absl::string_view text, size_t index) {
  for (size_t offset = 0; offset < text.size(); ++offset) {
    if (!IsContinuation(text[offset]) && index-- == 0) return offset;
  }
  return text.size();
}

size_t EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

// Takes a run of digits off the front and returns it without leading zeros.
absl::string_view TakeNumber(absl::string_view& text) {
  absl::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  while (!digits.empty() && digits.front() == '0') digits.remove_prefix(1);
  return digits;
}

}  // namespace

bool IsPlainAscii(absl::string_view text) { return AllWithin(text, ' ', '~'); }

std::string RepairUtf8(absl::string_view text) { return Repair(text, false); }

std::string Printable(absl::string_view text) { return Repair(text, true); }

std::u32string CodePoints(absl::string_view text) {
  std::u32string codes;
  while (!text.empty()) codes += TakeCharacter(text).code;
  return codes;
}

size_t CountCharacters(absl::string_view text) {
  return text.size() - static_cast<size_t>(std::count_if(text.begin(), text.end(), IsContinuation));
}

std::string Shorten(absl::string_view text, size_t max_characters) {
  if (text.size() <= max_characters) return std::string(text);
  const size_t count = CountCharacters(text);
  if (count <= max_characters) return std::string(text);
  if (max_characters == 0) return "";
  const size_t tail = (max_characters - 1) / 2;
  return absl::StrCat(text.substr(0, OffsetOfCharacter(text, max_characters - 1 - tail)), "…",
                      text.substr(OffsetOfCharacter(text, count - tail)));
}

absl::string_view Nearest(absl::string_view word, absl::Span<const absl::string_view> choices) {
  word = word.substr(0, 256);
  return *std::min_element(choices.begin(), choices.end(), [word](auto a, auto b) {
    return EditDistance(word, a) < EditDistance(word, b);
  });
}

bool NaturalLess(absl::string_view a, absl::string_view b) {
  absl::string_view rest_a = a;
  absl::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    if (absl::ascii_isdigit(rest_a[0]) && absl::ascii_isdigit(rest_b[0])) {
      const absl::string_view x = TakeNumber(rest_a);
      const absl::string_view y = TakeNumber(rest_b);
      if (x != y) return std::pair(x.size(), x) < std::pair(y.size(), y);
    } else if (rest_a[0] != rest_b[0]) {
      return rest_a < rest_b;
    } else {
      rest_a.remove_prefix(1);
      rest_b.remove_prefix(1);
    }
  }
  return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

}  // namespace tbforge
