#include "base/records.h"

#include <bit>
#include <cstdint>
#include <cstring>

#include "absl/strings/str_format.h"
#include "base/crc32c.h"

namespace tbforge {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they are stored");

constexpr size_t kHeaderBytes = sizeof(uint64_t) + sizeof(uint32_t);
constexpr size_t kFrameBytes = kHeaderBytes + sizeof(uint32_t);

template <typename Word>
Word Load(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

template <typename Word>
absl::string_view BytesOf(const Word& word) {
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

void WriteWithChecksum(absl::Span<const absl::string_view> pieces, PieceSink sink) {
  uint32_t crc = 0;
  for (const absl::string_view piece : pieces) {
    crc = Crc32c(piece, crc);
    sink(piece);
  }
  sink(BytesOf(MaskCrc(crc)));
}

// The checksum lies right after `bytes`.
bool MatchesChecksum(absl::string_view bytes) {
  return MaskCrc(Crc32c(bytes)) == Load<uint32_t>(bytes.data() + bytes.size());
}

}  // namespace

void AppendRecord(absl::string_view payload, std::string& file) {
  WriteRecord({payload}, [&](absl::string_view piece) { file.append(piece.data(), piece.size()); });
}

void WriteRecord(absl::Span<const absl::string_view> payload, PieceSink sink) {
  uint64_t length = 0;
  for (const absl::string_view piece : payload) length += piece.size();
  WriteWithChecksum({BytesOf(length)}, sink);
  WriteWithChecksum(payload, sink);
}

bool StartsWithRecord(absl::string_view head) {
  return head.size() >= kHeaderBytes && MatchesChecksum(head.substr(0, sizeof(uint64_t)));
}

bool RecordReader::Next(absl::string_view& payload) {
  while (offset_ < file_.size()) {
    const size_t start = offset_;
    const absl::string_view rest = file_.substr(start);
    if (rest.size() >= kHeaderBytes && !StartsWithRecord(rest)) {
      status_.Update(absl::DataLossError(absl::StrFormat(
          "at offset %d: a record's length fails its checksum, so the last %d bytes are lost",
          start, rest.size())));
      return false;
    }
    if (rest.size() < kFrameBytes || Load<uint64_t>(rest.data()) > rest.size() - kFrameBytes) {
      status_.Update(absl::OutOfRangeError(absl::StrFormat(
          "at offset %d: the last record is cut short; its writer died or is still running",
          start)));
      return false;
    }
    payload = rest.substr(kHeaderBytes, Load<uint64_t>(rest.data()));
    offset_ += kFrameBytes + payload.size();
    if (MatchesChecksum(payload)) return true;
    ++damaged_records_;
    status_.Update(
        absl::DataLossError(absl::StrFormat("at offset %d: a record fails its checksum", start)));
  }
  return false;
}

}  // namespace tbforge
