#include "base/log_reader.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "re2/re2.h"

namespace tbforge {
namespace {

constexpr absl::string_view kEncodingAdvice = "; convert each part to UTF-8, as with iconv";

size_t FindBytes(absl::string_view text, absl::string_view wanted, size_t from = 0) {
  if (from >= text.size()) return absl::string_view::npos;
  const void* found = memmem(text.data() + from, text.size() - from, wanted.data(), wanted.size());
  return found == nullptr ? absl::string_view::npos : static_cast<const char*>(found) - text.data();
}

bool HasAny(absl::string_view text, absl::Span<const absl::string_view> marks) {
  return absl::c_any_of(marks, [text](absl::string_view mark) {
    return FindBytes(text, mark) != absl::string_view::npos;
  });
}

// ASCII as it reads within UTF-16 of either byte order.
std::string Widened(absl::string_view ascii) {
  std::string wide;
  for (const char letter : ascii) wide.append({letter, '\0'});
  wide.pop_back();
  return wide;
}

bool HasWideMark(absl::string_view text, const LogMarks& marks) {
  const auto is_there = [text](absl::string_view mark) {
    return FindBytes(text, Widened(mark)) != absl::string_view::npos;
  };
  return absl::StrContains(text, '\0') &&
         (absl::c_any_of(marks.distinct, is_there) || absl::c_any_of(marks.common, is_there));
}

// Drops the escape sequences that colour a line or redraw a progress bar. Any other may be a part
// of a name, and stays.
std::string Unescaped(absl::string_view line) {
  static constexpr LazyRE2 kDecoration = {R"(\x1b(?:\[[0-?]*[A-HKhlm]|\(B))", RE2::Latin1};
  std::string plain(line);
  RE2::GlobalReplace(&plain, *kDecoration, "");
  return plain;
}

// How a line that has a mark is wrapped: "JSON", "CSV", or not at all.
absl::string_view WrappingOf(absl::string_view line, bool has_csv_header) {
  static constexpr LazyRE2 kJson = {R"([^"]{0,80}(?:\{\s*"[^"]*"\s*:|^\s*"[^"]*"\s*:\s*"))",
                                    RE2::Latin1};
  re2::StringPiece text(line.data(), line.size());
  const bool may_be_json =
      absl::EndsWith(line, "}") || absl::EndsWith(line, ",") || absl::EndsWith(line, "\"");
  if (may_be_json && RE2::Consume(&text, *kJson)) return "JSON";
  if (absl::EndsWith(line, R"(\n",)") || absl::EndsWith(line, R"(\n")")) return "JSON";
  // Without a header, CSV shows in a quoted field, or in a first field that is a time.
  static constexpr LazyRE2 kCsv = {
      R"([^,"]{1,40},"|\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-][\d:]+)?,(?:\D|\d{4}))", RE2::Latin1};
  re2::StringPiece fields(line.data(), line.size());
  return absl::StrContains(line.substr(0, has_csv_header ? line.size() : 41), ',') &&
                 (has_csv_header || RE2::Consume(&fields, *kCsv))
             ? "CSV"
             : "";
}

bool IsCsvHeader(absl::string_view line) {
  static constexpr LazyRE2 kHeader = {R"("?[@A-Za-z_][\w.]*"?(?:,"?[@A-Za-z_][\w. ]*"?)+)",
                                      RE2::Latin1};
  return RE2::FullMatch({line.data(), line.size()}, *kHeader);
}

absl::string_view LabelOfLine(absl::string_view line) {
  // A number of over six digits is a time rather than a rank.
  static constexpr LazyRE2 kLabel = {
      R"((?:\w{3} \w{3} [ \d]\d [\d:]{8} \d{4} ?|\[?\d{4}-\d\d-\d\d[ T][\d:.,]+(?:Z|[+-][\d:]+)?\]? )?)"  // Any time, then:
      R"(((?:\[\d+,\d+\]<\w+>:?)"                                  // mpirun
      R"(|\[[a-z_]*\d{1,6}\](?:: ?| ))"                            // torchrun
      R"(| *\d{1,6}:(?: |$))"                                      // srun
      R"(|\([^)]*pid=\d+[^)]*\) ?)"                                // Ray
      R"(|\[pod/[^\]]+\] ?)"                                       // kubectl
      R"(|[a-z][\w.-]*[-_]\d+ +\| ?)"                              // Docker Compose
      R"(|(?:[a-z][\w.-]*\d[\w.-]*|\d+(?:\.\d+){3}):(?: |$))+))",  // pdsh
      RE2::Latin1};
  constexpr size_t kLongestLabel = 200;
  re2::StringPiece text(line.data(), std::min(line.size(), kLongestLabel));
  re2::StringPiece label;
  return RE2::Consume(&text, *kLabel, &label)
             ? absl::StripAsciiWhitespace({label.data(), label.size()})
             : "";
}

}  // namespace

bool MayHoldLines(absl::string_view text, const LogMarks& marks) {
  constexpr size_t kLongestReach = 4096;
  if (HasAny(text, marks.distinct) || HasWideMark(text, marks)) return true;
  for (const absl::string_view mark : marks.common) {
    for (size_t at = FindBytes(text, mark); at != absl::string_view::npos;
         at = FindBytes(text, mark, at)) {
      const absl::string_view before = text.substr(0, at).substr(at - std::min(at, kLongestReach));
      const size_t start = at - before.size() + (before.find_last_of("\r\n") + 1);
      at = std::min(text.find_first_of("\r\n", at), text.size());
      if (marks.is_own_line(Unescaped(text.substr(start, at - start)))) return true;
    }
  }
  return false;
}

LogReader::LogReader(absl::string_view text, const LogMarks& marks) : marks_(marks), lines_(text) {
  absl::string_view first;
  has_csv_header_ = LineReader(text.substr(0, 4096)).Next(first) && IsCsvHeader(first);
}

absl::string_view LogReader::WithoutEscapes(absl::string_view line) {
  scratch_ = Unescaped(line);
  // Mostly the escapes are all around the text, which then needs no copy.
  if (const size_t at = FindBytes(line, scratch_); at != absl::string_view::npos)
    return line.substr(at, scratch_.size());
  const bool may_be_kept = absl::EndsWith(absl::StripTrailingAsciiWhitespace(scratch_), "]") ||
                           HasAny(scratch_, marks_.distinct) || HasAny(scratch_, marks_.common);
  return may_be_kept ? kept_.emplace_back(scratch_) : scratch_;
}

bool LogReader::Next(absl::string_view& line) {
  if (!raw_line_.empty()) previous_raw_line_ = raw_line_;
  if (!status_.ok() || !lines_.Next(raw_line_)) return false;
  line = line_ = absl::StrContains(raw_line_, '\x1b') ? WithoutEscapes(raw_line_) : raw_line_;
  if (HasWideMark(line, marks_)) {
    status_ = absl::DataLossError(
        absl::StrCat("line ", number(),
                     ": the text is UTF-16 here, but the file has no byte-order mark for that",
                     kEncodingAdvice));
  } else if (const absl::string_view wrapping = WrappingOf(line, has_csv_header_);
             !wrapping.empty() && HasAny(line, marks_.distinct)) {
    status_ = absl::DataLossError(absl::StrCat(
        "line ", number(), ": the log's lines are wrapped in ", wrapping, "; unwrap them first, ",
        wrapping == "JSON" ? "as with jq -j .log or jq -r .textPayload"
                           : "by saving only the column of messages"));
  }
  return status_.ok();
}

// A launcher labels every line. A label on one line alone is something that the job printed.
absl::string_view LogReader::Label() const {
  const absl::string_view label = LabelOfLine(line_);
  if (label.empty()) return label;
  const auto is_labelled = [](absl::string_view raw) {
    return !LabelOfLine(Unescaped(raw.substr(0, raw.find_first_of("\r\n")))).empty();
  };
  constexpr size_t kLookedAt = 256;
  return is_labelled(previous_raw_line_.substr(0, kLookedAt)) ||
                 is_labelled(absl::StripLeadingAsciiWhitespace(rest().substr(0, kLookedAt)))
             ? label
             : "";
}

absl::StatusOr<TextFile> OpenLog(const std::filesystem::path& path, const LogMarks& marks) {
  ASSIGN_OR_RETURN(TextFile file, TextFile::Open(path));
  if (HasAny(file.utf16(), marks.distinct) || HasAny(file.utf16(), marks.common))
    return absl::DataLossError(absl::StrCat(
        path.string(), ": the file starts in UTF-16 and goes on in UTF-8", kEncodingAdvice));
  return file;
}

}  // namespace tbforge
