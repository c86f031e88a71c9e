#include "report/format.h"

#include <algorithm>
#include <fstream>

#include "absl/status/status.h"
#include "base/gzip.h"
#include "re2/re2.h"

namespace tbforge {

absl::string_view FoundFile::Head() {
  if (!cached_head) {
    std::string& head = cached_head.emplace(kHeadBytes, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(head.data(), kHeadBytes);
    head.resize(static_cast<size_t>(file.gcount()));
    head = InflatedHead(head);
  }
  return *cached_head;
}

std::string PlainName(const std::filesystem::path& file) {
  return file.extension() == ".gz" ? file.stem() : file.filename();
}

std::string InflatedHead(absl::string_view bytes) {
  if (!IsGzip(bytes)) return std::string(bytes.substr(0, FoundFile::kHeadBytes));
  std::string inflated;
  Inflate(bytes.substr(0, FoundFile::kHeadBytes), [&](absl::string_view piece) {
    inflated = std::string(piece.substr(0, FoundFile::kHeadBytes));
    return absl::CancelledError();
  }).IgnoreError();
  return inflated;
}

std::filesystem::path CommonFolder(const std::filesystem::path& a, const std::filesystem::path& b) {
  if (a == b) return a;
  std::filesystem::path common;
  for (auto at = a.begin(), end = std::ranges::mismatch(a, b).in1; at != end; ++at) common /= *at;
  return common.empty() ? "." : common;
}

bool IsLogName(absl::string_view file_name) {
  static const RE2 kLogName(
      R"((?si)((.*[._-])?(logs?|txt|out|output|err|errors?|report|stdout|stderr|console|syslog)([._-][\d._:T-]+)?|.*\.[oe]\d+|.*\.(INFO|WARNING|ERROR)([.\d-]*))(\.gz)?)",
      RE2::Latin1);
  return RE2::FullMatch(std::string(file_name), kLogName);
}

}  // namespace tbforge
