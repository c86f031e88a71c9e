#pragma once

#include <compare>

#include "absl/strings/string_view.h"

namespace tbforge {

// Text as a part of a key. A tuple of plain views would compare each pair twice, and would read
// text that both view at the same address.
struct TextKey {
  std::strong_ordering operator<=>(const TextKey& other) const {
    if (text.data() == other.text.data()) return text.size() <=> other.text.size();
    return text.compare(other.text) <=> 0;
  }
  bool operator==(const TextKey& other) const { return text == other.text; }

  absl::string_view text;
};

}  // namespace tbforge
