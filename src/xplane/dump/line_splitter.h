#pragma once

#include <cstddef>
#include <mutex>

#include "absl/strings/string_view.h"

namespace tbforge::xplane {

// Hands out a line's message in pieces of whole fields, so that threads can share a long line.
// Finding the end of a piece means hopping over its events, which is far cheaper than decoding them
// and leaves them in the cache of the thread that decodes them next.
class LineSplitter {
 public:
  struct Piece {
    size_t index = 0;
    absl::string_view fields;  // May be empty. Damage, if any, lies at its end.
  };

  static constexpr size_t kPieceBytes = 512 << 10;

  explicit LineSplitter(absl::string_view message)
      : rest_(message), piece_count_((message.size() + kPieceBytes - 1) / kPieceBytes) {}

  // How often to call Take.
  size_t piece_count() const { return piece_count_; }

  // Safe to call from several threads.
  Piece Take();

 private:
  std::mutex mutex_;
  absl::string_view rest_;
  const size_t piece_count_;
  size_t taken_ = 0;
};

}  // namespace tbforge::xplane
