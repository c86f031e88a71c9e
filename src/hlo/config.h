// Picks values out of bracketed text without building a tree. XLA writes an instruction's settings
// as JSON, as MLIR's {key = 2 : i64, ...} or as {key=value key=value}.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"

namespace tbforge::hlo {

// The position of the first of `stops` that lies outside all brackets and double quotes. It is the
// size of `text` if there is none.
size_t FindOutsideBrackets(absl::string_view text, absl::string_view stops);

// The trimmed pieces between the `separators` that lie outside brackets. Empty ones are dropped.
std::vector<absl::string_view> SplitOutsideBrackets(absl::string_view text,
                                                    absl::string_view separators);

// `text` without the one pair of brackets or double quotes around it, if it has one.
absl::string_view Unwrapped(absl::string_view text);

// The value that the keys of `path` lead to through nested dictionaries. It is empty if one is
// missing.
absl::string_view ConfigValue(absl::string_view config,
                              std::initializer_list<absl::string_view> path);

// Reads 8, "8" and 8 : i64.
std::optional<int64_t> ConfigNumber(absl::string_view value);
// Reads a list of those in any brackets. Empty text is no list.
std::optional<std::vector<int64_t>> ConfigNumbers(absl::string_view value);

}  // namespace tbforge::hlo
