#include "logdir/names.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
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

fs::path LastParts(const fs::path& path, size_t count) {
  const fs::path whole = RelativeTo("/", path);
  fs::path parts;
  const auto all = static_cast<size_t>(std::distance(whole.begin(), whole.end()));
  size_t index = 0;
  for (const fs::path& part : whole) {
    if (index++ + count >= all) parts /= part;
  }
  return parts;
}

std::vector<fs::path> MirrorNames(absl::Span<const std::string> paths) {
  std::vector<fs::path> names(paths.size());
  for (size_t count = 1; paths.size() > 1 && std::ranges::count(names, fs::path()) > 0; ++count) {
    std::map<fs::path, std::set<fs::path>> paths_ending_in;
    for (const std::string& path : paths) {
      paths_ending_in[LastParts(path, count)].insert(RelativeTo("/", path));
    }
    for (size_t i = 0; i < paths.size(); ++i) {
      const fs::path ending = LastParts(paths[i], count);
      if (names[i].empty() && paths_ending_in[ending].size() == 1) names[i] = ending;
    }
  }
  return names;
}

}  // namespace tbforge
