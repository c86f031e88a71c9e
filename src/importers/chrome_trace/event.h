// One event of a file in Chrome's Trace Event Format.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge::chrome_trace {

struct Arg {
  absl::string_view key;
  absl::string_view value;  // A string without its quotes, or else the JSON text.
};

// Each member is text, as in Arg::value, and is empty if the event lacks it. Numbers stay text
// because a time has more digits than a double holds.
struct Event {
  // The value of an argument, which is empty if the event lacks it.
  absl::string_view Text(absl::string_view key) const {
    for (const Arg& arg : args) {
      if (arg.key == key) return arg.value;
    }
    return {};
  }
  std::optional<int64_t> Integer(absl::string_view key) const;

  absl::string_view phase;  // "X" for a span, "i" for an instant, "M" for a name.
  absl::string_view category;
  absl::string_view name;
  absl::string_view process;
  absl::string_view thread;
  absl::string_view start_us;
  absl::string_view duration_us;
  absl::Span<const Arg> args;
};

// A JSON number times 10 to the power of `decimals`, rounded to the nearest whole number and with
// no other error. Nothing if `number` is none, or if the result passes 4e18, so that two results
// can be added.
std::optional<int64_t> ParseScaled(absl::string_view number, int decimals);

}  // namespace tbforge::chrome_trace
