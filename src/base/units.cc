#include "base/units.h"

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"

namespace tbforge {
namespace {

std::string Scaled(double value, double base, absl::Span<const absl::string_view> prefixes,
                   absl::string_view unit) {
  size_t step = 0;
  for (; std::isfinite(value) && std::abs(value) >= 999.5 && step + 1 < prefixes.size(); ++step) {
    value /= base;
  }
  std::string text = absl::StrCat(HumanNumber(value), " ", prefixes[step], unit);
  absl::StripTrailingAsciiWhitespace(&text);
  return text;
}

std::string ShortestDigits(std::floating_point auto value) {
  if (std::isnan(value)) return "nan";
  std::array<char, 32> digits;
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

}  // namespace

std::string ExactNumber(double value) { return ShortestDigits(value); }
std::string ExactNumber(float value) { return ShortestDigits(value); }

std::string HumanNumber(double value) {
  if (std::isnan(value)) return "nan";
  const double size = std::abs(value);
  if (size >= 1e9 || (size != 0 && size < 1e-3)) return absl::StrFormat("%.3g", value);
  if (size >= 99.95 || value == std::trunc(value)) return HumanInteger(std::llround(value));
  return absl::StrFormat("%#.3g", value);
}

std::string HumanInteger(int64_t value) {
  std::string text = absl::StrCat(value);
  const size_t first_digit = value < 0 ? 1 : 0;
  for (size_t at = text.size(); at > first_digit + 3;) {
    at -= 3;
    text.insert(at, ",");
  }
  return text;
}

std::string HumanMicros(double us) { return Scaled(us, 1000, {"u", "m", ""}, "s"); }

std::string HumanBytes(double bytes) {
  return Scaled(bytes, 1024, {"", "Ki", "Mi", "Gi", "Ti", "Pi"}, "B");
}

std::string HumanPercent(double percent) {
  const double size = std::abs(percent);
  if (percent > 0 && percent < 0.05) return "<0.1%";
  const bool needs_decimal = (size > 0 && size < 9.95) || (size > 99 && size < 100);
  return absl::StrFormat("%.*f%%", needs_decimal ? 1 : 0, percent);
}

std::string HumanMetric(double value, absl::string_view unit) {
  return Scaled(value, 1000, {"", "k", "M", "G", "T", "P", "E"}, unit);
}

std::string Counted(int64_t count, absl::string_view noun) {
  return absl::StrCat(HumanInteger(count), " ", noun, count == 1 ? "" : "s");
}

}  // namespace tbforge
