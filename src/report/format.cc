#include "report/format.h"

#include <fstream>

#include "base/gzip.h"
#include "re2/re2.h"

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

bool IsLogName(absl::string_view file_name) {
  static const RE2 kLogName(
      R"((?s)(.*\.(log|txt|out|err|report)(\.\d+)?|.*\.[oe]\d+|stdout|stderr)(\.gz)?)",
      RE2::Latin1);
  return RE2::FullMatch(std::string(file_name), kLogName);
}

}  // namespace tbforge
