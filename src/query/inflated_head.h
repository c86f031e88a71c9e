#pragma once

#include <string>

#include "base/gzip.h"
#include "report/format.h"

namespace tbforge {

// The head of a file, or of its content if it is gzipped.
inline std::string InflatedHead(FoundFile& file) {
  if (!IsGzip(file.Head())) return std::string(file.Head());
  std::string head;
  Inflate(file.Head(), [&head](absl::string_view piece) {
    head = std::string(piece.substr(0, FoundFile::kHeadBytes));
    return absl::CancelledError();
  }).IgnoreError();
  return head;
}

}  // namespace tbforge
