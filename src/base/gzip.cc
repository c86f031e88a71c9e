#include "base/gzip.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/units.h"

namespace tbforge {
namespace {

constexpr int kGzipWindowBits = 16 + MAX_WBITS;
constexpr uInt kPieceBytes = 1 << 20;

// zlib counts in 32 bits, so it gets its input a piece at a time.
void Refill(z_stream& stream, absl::string_view& rest) {
  if (stream.avail_in != 0) return;
  stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
  stream.avail_in = static_cast<uInt>(std::min<size_t>(rest.size(), kPieceBytes));
  rest.remove_prefix(stream.avail_in);
}

absl::Status CheckGrowth(uint64_t packed_bytes, uint64_t inflated_bytes) {
  if (inflated_bytes > kMaxInflatedBytes) {
    return absl::ResourceExhaustedError(absl::StrCat("inflates past the limit of ",
                                                     HumanBytes(kMaxInflatedBytes),
                                                     "; gunzip it first if it is real"));
  }
  if (inflated_bytes > kInflateRatioGraceBytes &&
      inflated_bytes / kMaxInflateRatio > packed_bytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("inflates past the limit of ", kMaxInflateRatio,
                     " times its size; gunzip it first if it is real"));
  }
  return absl::OkStatus();
}

}  // namespace

bool IsGzip(absl::string_view bytes) { return absl::StartsWith(bytes, "\x1f\x8b"); }

absl::Status Inflate(absl::string_view packed, ByteSink sink) {
  z_stream stream = {};
  if (inflateInit2(&stream, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  const absl::Cleanup ender = [&stream] { inflateEnd(&stream); };
  std::string piece(kPieceBytes, '\0');
  uint64_t inflated_bytes = 0;
  for (absl::string_view rest = packed;;) {
    Refill(stream, rest);
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = kPieceBytes;
    const int result = inflate(&stream, Z_NO_FLUSH);
    const size_t offset = packed.size() - rest.size() - stream.avail_in;
    if (result != Z_OK && result != Z_STREAM_END) {
      return absl::DataLossError(absl::StrCat(
          "at offset ", offset, ": the gzip stream is ",
          stream.msg == nullptr ? "cut short" : absl::StrCat("damaged (", stream.msg, ")")));
    }
    inflated_bytes += kPieceBytes - stream.avail_out;
    RETURN_IF_ERROR(CheckGrowth(offset, inflated_bytes));
    RETURN_IF_ERROR(sink({piece.data(), kPieceBytes - stream.avail_out}));
    if (result == Z_STREAM_END) {
      if (offset == packed.size()) return absl::OkStatus();
      inflateReset(&stream);
    }
  }
}

std::string Gzip(absl::string_view bytes, int level) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (compressor == nullptr) throw std::bad_alloc();
  const size_t most = libdeflate_gzip_compress_bound(compressor.get(), bytes.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(most);
  return {packed.get(), libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(),
                                                 packed.get(), most)};
}

}  // namespace tbforge
