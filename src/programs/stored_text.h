#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "programs/thresholds.h"

namespace tbforge::programs {

// Text from a program as a ProgramFacts keeps it. Overlong text loses its middle, since both a path
// and a scope say most at their ends.
inline void AppendStoredText(absl::string_view text, std::string& out) {
  constexpr size_t kHalf = kMostTextBytes / 2;
  if (text.size() <= kMostTextBytes) {
    out.append(text.data(), text.size());
  } else {
    absl::StrAppend(&out, text.substr(0, kHalf), "...", text.substr(text.size() - kHalf));
  }
}

inline std::string StoredText(absl::string_view text) {
  std::string stored;
  AppendStoredText(text, stored);
  return stored;
}

}  // namespace tbforge::programs
