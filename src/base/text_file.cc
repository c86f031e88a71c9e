#include "base/text_file.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace tbforge {
namespace {

bool HasUtf16Mark(absl::string_view bytes) {
  return absl::StartsWith(bytes, "\xff\xfe") || absl::StartsWith(bytes, "\xfe\xff");
}

std::string FromUtf16(absl::string_view bytes) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  size_t in_left = bytes.size();
  char* out = text.data();
  size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::string(bytes);
  while (iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ) {
    in += 2;  // Half a surrogate pair.
    in_left -= 2;
    out = std::copy_n("\xef\xbf\xbd", 3, out);
    out_left -= 3;
  }
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

absl::string_view DecodeText(absl::string_view bytes, std::string& storage) {
  if (HasUtf16Mark(bytes)) {
    storage = FromUtf16(bytes);
    bytes = storage;
  }
  return absl::StripPrefix(bytes, "\xef\xbb\xbf");
}

TextFile::TextFile(MappedFile file)
    : file_(std::move(file)), text_(DecodeText(file_.bytes(), *decoded_)) {
  if (!decoded_->empty()) file_.Release(file_.bytes());
}

absl::StatusOr<TextFile> TextFile::Open(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(MappedFile file, MappedFile::OpenInflated(path));
  return TextFile(std::move(file));
}

void TextFile::Release(absl::string_view range) const {
  if (decoded_->empty()) file_.Release(range);
}

bool LineReader::Next(absl::string_view& line) {
  if (rest_.empty()) return false;
  before_line_feed_ = std::min(rest_.find('\n', before_line_feed_), rest_.size());
  line = rest_.substr(0, before_line_feed_);
  size_t taken = line.size() + 1;
  if (const size_t cr = line.find('\r'); cr != absl::string_view::npos) {
    // A second conversion to CRLF leaves CR CR LF, which is still one line end.
    const absl::string_view end = rest_.substr(cr);
    if (!absl::StartsWith(end, "\r\n") && !absl::StartsWith(end, "\r\r\n")) taken = cr + 1;
    line = line.substr(0, cr);
  }
  ended_ = taken <= rest_.size();
  rest_.remove_prefix(std::min(taken, rest_.size()));
  before_line_feed_ -= std::min(taken, before_line_feed_);
  ++number_;
  return true;
}

}  // namespace tbforge
