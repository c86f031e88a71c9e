#include "report/format.h"

#include <fstream>

#include "base/gzip.h"

namespace tbforge {

absl::string_view FoundFile::Head() {
  if (!cached_head) {
    std::string& head = cached_head.emplace(kHeadBytes, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(head.data(), kHeadBytes);
    head.resize(static_cast<size_t>(file.gcount()));
    head.shrink_to_fit();
  }
  return *cached_head;
}

std::string FoundFile::InflatedHead() {
  if (!IsGzip(Head())) return std::string(Head());
  std::string inflated;
  Inflate(Head(), [&](absl::string_view piece) {
    inflated = std::string(piece.substr(0, kHeadBytes));
    return absl::CancelledError();
  }).IgnoreError();
  return inflated;
}

}  // namespace tbforge
