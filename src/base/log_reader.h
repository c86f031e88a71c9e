// The one way in for the lines of a log, as launchers, terminals and log services leave them.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/text_file.h"

namespace tbforge {

// Pieces of text by which a format's lines are found among others.
struct LogMarks {
  absl::Span<const absl::string_view> distinct;  // Nobody else prints these.
  absl::Span<const absl::string_view> common;    // Others may.
  bool (*is_own_line)(absl::string_view line) = nullptr;
};

// Whether `text`, which is undecoded and may start or end within a line, has a line of the format,
// or has its marks in a form that LogReader would refuse or must decode.
bool MayHoldLines(absl::string_view text, const LogMarks& marks);

class LogReader {
 public:
  // `text` is decoded. `marks` must outlive the reader.
  LogReader(absl::string_view text, const LogMarks& marks);

  // The next line, without its end or a terminal's escapes. One that has a mark or ends in a
  // bracket stays valid while the reader lives, and any other until the next call.
  bool Next(absl::string_view& line);

  // What a launcher put before that line to tell its processes apart. It is empty without one, and
  // it is still part of the line.
  absl::string_view Label() const;

  int64_t number() const { return lines_.number(); }
  bool ended() const { return lines_.ended(); }
  absl::string_view rest() const { return lines_.rest(); }

  // Why the reader stopped early, with the line: the lines are wrapped, or the encoding changes.
  const absl::Status& status() const { return status_; }

 private:
  absl::string_view WithoutEscapes(absl::string_view line);

  const LogMarks& marks_;
  LineReader lines_;
  bool has_csv_header_ = false;
  absl::string_view line_;
  absl::string_view raw_line_;
  absl::string_view previous_raw_line_;
  std::string scratch_;
  std::deque<std::string> kept_;
  absl::Status status_;
};

// Like TextFile::Open, but it refuses a file in UTF-16 that goes on with the format's lines in
// UTF-8.
absl::StatusOr<TextFile> OpenLog(const std::filesystem::path& path, const LogMarks& marks);

}  // namespace tbforge
