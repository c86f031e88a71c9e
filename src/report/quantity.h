// Numbers with units, as people type them.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "report/table.h"

namespace tbforge {

// "1.5 ms" as microseconds, "16GiB" as bytes, "10%" as 10, or a count. Nothing if the number is
// negative or its unit does not fit. A duration needs a unit, since no one unit is the obvious one.
std::optional<double> ParseQuantity(absl::string_view text, Unit unit);

// What ParseQuantity takes, in words for an error message.
absl::string_view DescribeQuantity(Unit unit);

}  // namespace tbforge
