#include "importers/xplane/dump/line_splitter.h"

#include "base/wire.h"
#include "importers/xplane/dump/event.h"

namespace tbforge::xplane {

LineSplitter::Piece LineSplitter::Take() {
  const std::lock_guard lock(mutex_);
  Piece piece = {.index = taken_++, .fields = rest_};
  if (rest_.size() > kPieceBytes) {
    const char* enough = rest_.data() + kPieceBytes;
    WireCursor cursor(rest_);
    for (WireField field; cursor.position() < enough &&
                          (cursor.NextIfShort(kLineEventTag, field) || cursor.Next(field));) {
      __builtin_prefetch(cursor.position() + 1024);
    }
    if (cursor.ok()) piece.fields = rest_.substr(0, cursor.position() - rest_.data());
  }
  rest_.remove_prefix(piece.fields.size());
  return piece;
}

bool LineSplitter::Read(absl::FunctionRef<size_t(const Piece&)> read) {
  if (is_shared_) {
    const Piece piece = Take();
    if (!piece.fields.empty()) read(piece);
    return !piece.fields.empty();
  }
  const std::lock_guard lock(mutex_);
  if (rest_.empty()) return false;
  rest_.remove_prefix(read({taken_++, rest_}));
  return true;
}

}  // namespace tbforge::xplane
