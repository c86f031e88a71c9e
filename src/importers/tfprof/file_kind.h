#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace tbforge::tfprof {

enum class FileKind : uint8_t { kOther, kGraph, kTextGraph, kRunMeta, kOpLog, kProfile };

// Tells tfprof's files apart by their first few kilobytes. None of them has a magic number, so
// this goes by the types of the leading fields.
FileKind Recognise(absl::string_view head);

// "a graph", "an op log"
absl::string_view Describe(FileKind kind);

}  // namespace tbforge::tfprof
