#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>

#include "absl/functional/function_ref.h"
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

  // Reads the next piece with read(piece), which returns how many bytes it used. While no other
  // thread has called Share, that saves the hop: `fields` is then all the rest of the line, and
  // `read` stops at the first field that begins past kPieceBytes. False once the line is used up.
  bool Read(absl::FunctionRef<size_t(const Piece&)> read);
  void Share() { is_shared_ = true; }

 private:
  std::atomic<bool> is_shared_ = false;
  std::mutex mutex_;
  absl::string_view rest_;
  const size_t piece_count_;
  size_t taken_ = 0;
};

}  // namespace tbforge::xplane
