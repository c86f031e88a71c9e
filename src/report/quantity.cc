#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "report/table.h"

namespace tbforge {
namespace {

std::optional<double> MicrosPer(absl::string_view suffix) {
  if (suffix == "ns") return 1e-3;
  if (suffix == "us" || suffix == "µs" || suffix == "μs") return 1;
  if (suffix == "ms") return 1e3;
  if (suffix == "s") return 1e6;
  return suffix == "min" ? std::optional(6e7) : std::nullopt;
}

std::optional<double> BytesPer(absl::string_view suffix) {
  absl::ConsumeSuffix(&suffix, "b");
  if (suffix.empty()) return 1;
  const double base = absl::ConsumeSuffix(&suffix, "i") ? 1024 : 1000;
  const size_t power = absl::string_view("kmgt").find(suffix);
  if (suffix.size() != 1 || power == absl::string_view::npos) return std::nullopt;
  return std::pow(base, power + 1);
}

}  // namespace

std::optional<double> ParseQuantity(absl::string_view text, Unit unit) {
  text = absl::StripAsciiWhitespace(text);
  double number = 0;
  const auto [end, error] = absl::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || number < 0) return std::nullopt;
  const std::string suffix =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(text.substr(end - text.data())));
  std::optional<double> scale;
  if (unit == Unit::kMicros) {
    scale = number == 0 && suffix.empty() ? 1 : MicrosPer(suffix);
  } else if (unit == Unit::kBytes) {
    scale = BytesPer(suffix);
  } else if (unit == Unit::kPercent ? suffix.empty() || suffix == "%"
                                    : suffix.empty() && number == std::trunc(number)) {
    scale = 1;
  }
  return scale && std::isfinite(number * *scale) ? std::optional(number * *scale) : std::nullopt;
}

absl::string_view DescribeQuantity(Unit unit) {
  if (unit == Unit::kMicros)
    return "a duration with its unit (ns, us, ms, s or min), such as 250ms";
  if (unit == Unit::kBytes) return "a size, such as 14GiB or 500MB";
  return unit == Unit::kPercent ? "a percentage, such as 10%" : "a whole number from 0 up";
}

}  // namespace tbforge
