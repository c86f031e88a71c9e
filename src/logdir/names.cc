#include "logdir/names.h"

#include <cstdint>
#include <system_error>

#include "absl/strings/str_format.h"
#include "base/crc32c.h"
#include "base/text.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

fs::path Absolute(const fs::path& path) {
  std::error_code error;
  // "/" stands in for a working folder that has been deleted.
  const fs::path base = path.is_absolute() ? "/" : "/" / fs::current_path(error);
  const fs::path whole = (base / path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace

std::string FolderName(absl::string_view name) {
  constexpr size_t kMaxBytes = 200;
  const bool is_plain = !name.empty() && name.size() <= kMaxBytes && name.front() != '.' &&
                        name.find('/') == absl::string_view::npos && Printable(name) == name;
  if (is_plain) return std::string(name);
  std::string safe(name.substr(0, kMaxBytes - 9));
  for (char& byte : safe) {
    const auto code = static_cast<uint8_t>(byte);
    if (code < ' ' || code > '~' || byte == '/' || byte == '.') byte = '_';
  }
  return absl::StrFormat("%s-%08x", safe, Crc32c(name));
}

fs::path Resolved(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path.empty() ? "." : path, error);
  return error ? Absolute(path) : real;
}

fs::path RelativeTo(const fs::path& folder, const fs::path& path) {
  return Absolute(path).lexically_relative(Absolute(folder));
}

}  // namespace tbforge
