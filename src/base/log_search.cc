#include "base/log_search.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "base/gzip.h"
#include "base/mapped_file.h"
#include "base/status.h"

namespace tbforge {
namespace {

// This is more than any line's mark and what identifies the line.
constexpr size_t kOverlapBytes = 16 << 10;

bool EndsWithAny(absl::string_view name, std::initializer_list<absl::string_view> endings) {
  return absl::c_any_of(endings,
                        [name](absl::string_view ending) { return absl::EndsWith(name, ending); });
}

}  // namespace

bool MayBeLog(absl::string_view file_name, absl::string_view head) {
  const absl::string_view name = absl::StripSuffix(file_name, ".gz");
  // Source code and prose may quote a record. Data can be huge, but log services export to it too.
  if (EndsWithAny(name, {".cc", ".h", ".html", ".ipynb", ".js", ".md", ".pb", ".pbtxt", ".py",
                         ".rst", ".svg", ".tar", ".xml"}))
    return false;
  if (EndsWithAny(name, {".csv", ".json", ".jsonl", ".tsv"}) && !absl::StrContains(name, "log") &&
      !absl::StrContains(head, "\"textPayload\"") && !absl::StrContains(head, "\"log\":"))
    return false;
  // A log that is emptied while its writer runs, as logrotate does it, goes on after a hole of
  // zeros.
  if (head.find_first_not_of('\0') == absl::string_view::npos)
    return !head.empty() &&
           absl::c_any_of(std::array{"log", "err", "out", "txt", "trace"},
                          [name](const char* word) { return absl::StrContains(name, word); });
  // Progress bars leave some control characters, and UTF-16 has zeros.
  const auto binary = std::ranges::count_if(head, [](char c) { return c > 0 && c < '\a'; });
  return binary * 100 <= std::ssize(head);
}

void FindMarks(absl::string_view text, absl::Span<const LogMarks* const> wanted,
               std::vector<const LogMarks*>& found) {
  for (const LogMarks* marks : wanted) {
    if (!absl::c_linear_search(found, marks) && MayHoldLines(text, *marks)) found.push_back(marks);
  }
}

absl::Status SearchForMarks(const std::filesystem::path& path,
                            absl::Span<const LogMarks* const> wanted, uint64_t from,
                            std::vector<const LogMarks*>& found) {
  constexpr size_t kPieceBytes = 512 << 10;
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(path));
  const absl::string_view bytes = file.bytes();
  if (IsGzip(bytes)) {
    std::string window;
    const absl::Status status = Inflate(bytes, [&](absl::string_view piece) {
      window.erase(0, window.size() - std::min(window.size(), kOverlapBytes));
      FindMarks(window.append(piece.data(), piece.size()), wanted, found);
      file.Release(bytes);
      return absl::OkStatus();
    });
    return status.ok()
               ? file.CheckIntact()
               : absl::Status(status.code(), absl::StrCat(path.string(), ": ", status.message()));
  }
  for (size_t at = from - std::min<uint64_t>(from, kOverlapBytes);
       at < bytes.size() && found.size() < wanted.size(); at += kPieceBytes) {
    const absl::string_view piece = bytes.substr(at, kPieceBytes + kOverlapBytes);
    FindMarks(piece, wanted, found);
    file.Release(piece);
  }
  return file.CheckIntact();
}

}  // namespace tbforge
