#include "base/zstd.h"

#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <new>
#include <vector>

#include "absl/types/span.h"

namespace tbforge {

Packed PackZstd(Content content) {
  // Twice the distance at which this level finds repeats, so longer frames would gain little.
  constexpr size_t kFrameBytes = 1 << 20;
  constexpr int kLevel = 1;
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                   ZSTD_freeCCtx);
  if (context == nullptr) throw std::bad_alloc();
  constexpr size_t kMostBytes = ZSTD_COMPRESSBOUND(kFrameBytes);
  const auto frame = std::make_unique_for_overwrite<char[]>(kMostBytes);
  std::string plain;
  plain.reserve(kFrameBytes);
  Packed packed;
  const auto end_frame = [&] {
    const size_t size = ZSTD_compressCCtx(context.get(), frame.get(), kMostBytes, plain.data(),
                                          plain.size(), kLevel);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    packed.frames.append(frame.get(), size);
    packed.unpacked_size += plain.size();
    plain.clear();
  };
  content([&](absl::string_view piece) {
    while (!piece.empty()) {
      if (plain.size() == kFrameBytes) end_frame();
      const size_t size = std::min(piece.size(), kFrameBytes - plain.size());
      plain.append(piece.data(), size);
      piece.remove_prefix(size);
    }
  });
  end_frame();
  return packed;
}

std::unique_ptr<char[]> UnpackZstd(absl::string_view frames, uint64_t size, WorkerPool& pool) {
  auto bytes = std::make_unique_for_overwrite<char[]>(size);
  std::vector<std::pair<absl::string_view, absl::Span<char>>> parts;
  absl::Span<char> rest(bytes.get(), size);
  while (!frames.empty()) {
    const size_t packed_size = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
    if (ZSTD_isError(packed_size) != 0) return nullptr;
    // A frame that does not state its size, as in format version 2, takes all that is left.
    parts.emplace_back(frames.substr(0, packed_size),
                       rest.subspan(0, ZSTD_getFrameContentSize(frames.data(), packed_size)));
    frames.remove_prefix(packed_size);
    rest.remove_prefix(parts.back().second.size());
  }
  std::atomic<bool> is_whole = rest.empty();
  pool.ForEach(parts.size(), [&](size_t i) {
    const auto [frame, plain] = parts[i];
    if (is_whole &&
        ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size()) != plain.size())
      is_whole = false;
  });
  return is_whole ? std::move(bytes) : nullptr;
}

}  // namespace tbforge
