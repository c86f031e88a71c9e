#include "base/content.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "absl/strings/match.h"
#include "base/mapped_file.h"

namespace tbforge {

Digest PassOn(Content content, PieceSink sink) {
  XXH3_state_t state = {};
  XXH3_64bits_reset(&state);
  uint64_t size = 0;
  content([&](absl::string_view piece) {
    XXH3_64bits_update(&state, piece.data(), piece.size());
    size += piece.size();
    sink(piece);
  });
  return {size, XXH3_64bits_digest(&state)};
}

Digest DigestOf(Content content) {
  return PassOn(content, [](absl::string_view /*piece*/) {});
}

Digest DigestOf(absl::string_view bytes) {
  return {bytes.size(), XXH3_64bits(bytes.data(), bytes.size())};
}

bool Matches(const MappedFile& file, absl::string_view range, Content content) {
  constexpr size_t kStrideBytes = 4 << 20;
  size_t matched = 0;
  size_t released = 0;
  bool is_equal = true;
  content([&](absl::string_view piece) {
    for (size_t at = 0; is_equal && at < piece.size(); at += kStrideBytes) {
      const absl::string_view stride = piece.substr(at, kStrideBytes);
      is_equal = absl::StartsWith(range.substr(matched), stride);
      matched += stride.size();
      if (matched - released < kStrideBytes) continue;
      file.Release(range.substr(released, matched - released));
      released = matched;
    }
  });
  return is_equal && matched == range.size();
}

}  // namespace tbforge
