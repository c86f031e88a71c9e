#include "importers/chrome_trace/event.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"

namespace tbforge::chrome_trace {

std::optional<int64_t> Event::Integer(absl::string_view key) const {
  return ParseScaled(Text(key), 0);
}

std::optional<int64_t> ParseScaled(absl::string_view number, int decimals) {
  constexpr int64_t kLargest = 4'000'000'000'000'000'000;
  const auto skip_digits = [&number](size_t at) {
    while (at < number.size() && absl::ascii_isdigit(number[at])) ++at;
    return at;
  };
  const bool is_negative = absl::ConsumePrefix(&number, "-");
  const size_t point = skip_digits(0);
  const size_t end = point < number.size() && number[point] == '.' ? skip_digits(point + 1) : point;
  int exponent = 0;
  if (point == 0) return std::nullopt;
  if (end < number.size() && (absl::ascii_tolower(number[end]) != 'e' ||
                              !absl::SimpleAtoi(number.substr(end + 1), &exponent))) {
    return std::nullopt;
  }

  int64_t wanted_digits = static_cast<int64_t>(point) + exponent + decimals;
  int64_t value = 0;
  for (size_t at = 0; wanted_digits >= 0 && (at < end || value != 0); ++at) {
    if (at == point && at < end) continue;
    const int digit = at < end ? number[at] - '0' : 0;
    if (wanted_digits-- == 0) {
      value += digit >= 5 ? 1 : 0;
    } else if (value >= kLargest / 10) {
      return std::nullopt;
    } else {
      value = value * 10 + digit;
    }
  }
  return is_negative ? -value : value;
}

}  // namespace tbforge::chrome_trace
