#pragma once

#include <compare>

#include "absl/strings/string_view.h"

namespace tbforge {

// Text as a part of a sort key. It is faster than a string_view in a tuple: each pair is compared
// once, and two views of the same pooled name are compared without reading it.
struct TextKey {
  std::strong_ordering operator<=>(const TextKey& other) const {
    if (text.data() == other.text.data()) return text.size() <=> other.text.size();
    return text.compare(other.text) <=> 0;
  }
  bool operator==(const TextKey& other) const { return text == other.text; }

  absl::string_view text;
};

}  // namespace tbforge
