#include "hlo/config.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace tbforge::hlo {

size_t FindOutsideBrackets(absl::string_view text, absl::string_view stops) {
  size_t depth = 0;
  bool is_quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_quoted) {
      if (c == '\\') ++at;
      is_quoted = c != '"';
    } else if (depth == 0 && absl::StrContains(stops, c)) {
      return at;
    } else if (c == '"') {
      is_quoted = true;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
  return text.size();
}

std::vector<absl::string_view> SplitOutsideBrackets(absl::string_view text,
                                                    absl::string_view separators) {
  std::vector<absl::string_view> pieces;
  while (!text.empty()) {
    const size_t end = FindOutsideBrackets(text, separators);
    const absl::string_view piece = absl::StripAsciiWhitespace(text.substr(0, end));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

absl::string_view Unwrapped(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  for (const absl::string_view pair : {"{}", "[]", "()", "\"\""}) {
    if (text.size() >= 2 && text.front() == pair[0] && text.back() == pair[1])
      return text.substr(1, text.size() - 2);
  }
  return text;
}

absl::string_view ConfigValue(absl::string_view config,
                              std::initializer_list<absl::string_view> path) {
  for (const absl::string_view key : path) {
    const std::vector<absl::string_view> entries = SplitOutsideBrackets(Unwrapped(config), ",");
    config = {};
    for (const absl::string_view entry : entries) {
      const size_t end = FindOutsideBrackets(entry, ":=");
      if (end < entry.size() && Unwrapped(entry.substr(0, end)) == key) {
        config = absl::StripAsciiWhitespace(entry.substr(end + 1));
      }
    }
  }
  return config;
}

std::optional<int64_t> ConfigNumber(absl::string_view value) {
  int64_t number = 0;
  if (!absl::SimpleAtoi(Unwrapped(value.substr(0, value.find(':'))), &number)) return std::nullopt;
  return number;
}

std::optional<std::vector<int64_t>> ConfigNumbers(absl::string_view value) {
  if (value.empty()) return std::nullopt;
  std::vector<int64_t> numbers;
  for (const absl::string_view piece : SplitOutsideBrackets(Unwrapped(value), ",")) {
    const std::optional<int64_t> number = ConfigNumber(piece);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace tbforge::hlo
