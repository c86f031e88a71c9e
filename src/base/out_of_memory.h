// Turns a failed allocation into an error of one input, so that the others still convert.
#pragma once

#include <filesystem>
#include <new>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tbforge {

inline constexpr absl::string_view kOutOfMemory =
    "out of memory; try --jobs 1, a machine or container with more memory, or a profile of fewer "
    "steps";

// `work` returns a Status or StatusOr.
auto WithinMemory(const std::filesystem::path& input, auto work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return absl::UnavailableError(absl::StrCat(input.native(), ": ", kOutOfMemory));
  }
}

}  // namespace tbforge
