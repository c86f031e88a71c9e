// The limits that `tbforge check` offers, and how their values are written.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "report/table.h"

namespace tbforge::compare {

struct LimitKind {
  absl::string_view flag;    // "max-step-time"
  absl::string_view figure;  // "step_time_us"
  Unit unit = Unit::kNone;
  absl::string_view help;
  absl::string_view needs;  // What a source must hold to answer it.
  bool is_minimum = false;
};

absl::Span<const LimitKind> AllLimitKinds();

// "1.5 ms" as microseconds, "16GiB" as bytes, "10%" as 10, or a count. Nothing if the number is
// negative or its unit does not fit. A duration needs a unit, since no one unit is the obvious one.
std::optional<double> ParseQuantity(absl::string_view text, Unit unit);

// What ParseQuantity takes, in words for an error message.
absl::string_view DescribeQuantity(Unit unit);

}  // namespace tbforge::compare
