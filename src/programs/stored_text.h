#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "programs/thresholds.h"

namespace tbforge::programs {

// Text from a program as a ProgramFacts keeps it. Overlong text loses its middle, since both a path
// and a scope say most at their ends.
inline std::string StoredText(absl::string_view text) {
  if (text.size() <= kMostTextBytes) return std::string(text);
  constexpr size_t kHalf = kMostTextBytes / 2;
  return absl::StrCat(text.substr(0, kHalf), "...", text.substr(text.size() - kHalf));
}

}  // namespace tbforge::programs
