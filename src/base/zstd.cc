#include "base/zstd.h"

#include <zstd.h>

#include <memory>
#include <new>

namespace tbforge {

Packed PackZstd(Content content) {
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                   ZSTD_freeCCtx);
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  Packed packed;
  std::string buffer(ZSTD_CStreamOutSize(), '\0');
  const auto feed = [&](absl::string_view piece, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in = {piece.data(), piece.size(), 0};
    for (size_t unflushed = 1; in.pos < in.size || (directive == ZSTD_e_end && unflushed > 0);) {
      ZSTD_outBuffer out = {buffer.data(), buffer.size(), 0};
      unflushed = ZSTD_compressStream2(context.get(), &out, &in, directive);
      if (ZSTD_isError(unflushed) != 0) throw std::bad_alloc();
      packed.frame.append(buffer, 0, out.pos);
    }
    packed.unpacked_size += piece.size();
  };
  content([&](absl::string_view piece) { feed(piece, ZSTD_e_continue); });
  feed("", ZSTD_e_end);
  return packed;
}

std::unique_ptr<char[]> UnpackZstd(absl::string_view frame, uint64_t size) {
  auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (ZSTD_decompress(bytes.get(), size, frame.data(), frame.size()) != size) return nullptr;
  return bytes;
}

}  // namespace tbforge
