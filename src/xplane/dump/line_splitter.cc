#include "xplane/dump/line_splitter.h"

#include "base/wire.h"

namespace tbforge::xplane {

LineSplitter::Piece LineSplitter::Take() {
  const std::lock_guard lock(mutex_);
  Piece piece = {.index = taken_++, .fields = rest_};
  if (rest_.size() > kPieceBytes) {
    const char* enough = rest_.data() + kPieceBytes;
    WireCursor cursor(rest_);
    for (WireField field; cursor.position() < enough && cursor.Next(field);) {
    }
    if (cursor.ok()) piece.fields = rest_.substr(0, cursor.position() - rest_.data());
  }
  rest_.remove_prefix(piece.fields.size());
  return piece;
}

}  // namespace tbforge::xplane
