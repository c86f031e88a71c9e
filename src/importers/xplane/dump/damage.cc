#include "importers/xplane/dump/damage.h"

#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tbforge::xplane {
namespace {

// A decoder writes U+FFFD for each byte that is not UTF-8, and a dump's lengths are full of those.
bool WentThroughTextDecoder(absl::string_view head) {
  constexpr absl::string_view kReplacement = "\xef\xbf\xbd";
  int count = 0;
  for (size_t at = head.find(kReplacement); at != absl::string_view::npos;
       at = head.find(kReplacement, at + 1)) {
    ++count;
  }
  return count >= 8 || absl::StartsWith(head, "\n\xef\xbf\xbd");
}

absl::string_view CauseFromHead(absl::string_view file) {
  const absl::string_view head = file.substr(0, 4096);
  if (WentThroughTextDecoder(head)) {
    return "it went through a text conversion that replaced bytes with U+FFFD (EF BF BD); copy the "
           "original again in binary mode";
  }
  if (absl::StartsWith(head, "\r\n") || absl::StartsWith(head, "\xff\xfe") ||
      absl::StartsWith(head, "\xef\xbb\xbf")) {
    return "it was saved as text, with changed line ends or encoding; copy the original again in "
           "binary mode";
  }
  if (absl::StartsWith(head, "version https://git-lfs")) {
    return "it is a Git LFS pointer; run `git lfs pull`";
  }
  const auto is_text = [](char c) { return absl::ascii_isprint(c) || absl::ascii_isspace(c); };
  if (!head.empty() && head[0] != '\n' && absl::c_all_of(head, is_text)) {
    return "it holds text, not a profile";
  }
  return "";
}

}  // namespace

bool IsBeyondRepair(absl::string_view file) { return !CauseFromHead(file).empty(); }

absl::Status ExplainDamage(absl::string_view file, const WireCursor& cursor,
                           absl::string_view part) {
  std::string cause(CauseFromHead(file));
  if (cause.empty()) {
    cause = part.empty() && cursor.error() == WireError::kCutShort
                ? absl::StrCat("it is cut short at offset ", file.size(),
                               ": the profiler is still writing, or a copy did not finish")
                : "it was damaged after it was written, or is no XPlane dump";
  }
  return absl::DataLossError(absl::StrCat("at offset ", cursor.position() - file.data(),
                                          part.empty() ? "" : ", in ", part, ": ",
                                          Describe(cursor.error()), "; likely ", cause));
}

}  // namespace tbforge::xplane
