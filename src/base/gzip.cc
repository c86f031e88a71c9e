#include "base/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cstdint>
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

std::string Deflate(absl::string_view bytes, int level, int window_bits, int last_flush) {
  z_stream stream = {};
  if (deflateInit2(&stream, level, Z_DEFLATED, window_bits, /*memLevel=*/8, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  std::string packed;
  std::string piece(std::min<size_t>(bytes.size() + 64, 1 << 16), '\0');
  do {
    Refill(stream, bytes);
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    deflate(&stream, bytes.empty() ? last_flush : Z_NO_FLUSH);
    packed.append(piece, 0, piece.size() - stream.avail_out);
  } while (!bytes.empty() || stream.avail_in != 0 || stream.avail_out == 0);
  deflateEnd(&stream);
  return packed;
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
  return Deflate(bytes, level, kGzipWindowBits, Z_FINISH);
}

// A flushed raw stream ends on a byte and refers to nothing before it, so such streams can be
// joined.
std::string GzipParts(size_t count, absl::FunctionRef<std::string(size_t)> make, int level,
                      WorkerPool& pool) {
  struct Packed {
    std::string bytes;
    uLong crc = 0;
    size_t size = 0;
  };
  std::vector<Packed> parts(count);
  pool.ForEach(count, [&](size_t i) {
    const std::string part = make(i);
    parts[i] = {Deflate(part, level, -MAX_WBITS, Z_SYNC_FLUSH),
                crc32_z(0, reinterpret_cast<const Bytef*>(part.data()), part.size()), part.size()};
  });
  std::string member("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10);
  uLong crc = 0;
  uLong size = 0;
  for (const Packed& part : parts) {
    member += part.bytes;
    crc = crc32_combine(crc, part.crc, static_cast<z_off_t>(part.size));
    size += part.size;
  }
  member.append("\x03\0", 2);  // An empty last block.
  for (const uLong word : {crc, size}) {
    for (int shift = 0; shift < 32; shift += 8) member += static_cast<char>(word >> shift);
  }
  return member;
}

}  // namespace tbforge
