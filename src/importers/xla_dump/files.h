// What the name of a file in a dump folder says about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace tbforge::xla_dump {

struct DumpFile {
  enum Kind : uint8_t { kProto, kText, kBuffers, kLiveRanges, kDevice, kUnoptimized };

  Kind kind = kProto;
  std::string program;  // "module_0010.jit_predict"
};

// There is no result for the many other files that XLA writes.
std::optional<DumpFile> ClassifyFile(absl::string_view file_name);

}  // namespace tbforge::xla_dump
