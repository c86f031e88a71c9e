// What the path of a Python file says of it.
#pragma once

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

namespace tbforge {

// Under site-packages or dist-packages. Some profilers cut off what comes before that folder.
inline bool IsInInstalledPackage(absl::string_view path) {
  return absl::StrContains(path, "-packages/") || absl::StrContains(path, "-packages\\");
}

}  // namespace tbforge
