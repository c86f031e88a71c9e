// The TFRecord framing of event files:
//   u64 length | u32 masked CRC of the length | payload | u32 masked CRC of the payload
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/content.h"

namespace tbforge {

void AppendRecord(absl::string_view payload, std::string& file);

// The same for a payload in pieces, which are not copied.
void WriteRecord(absl::Span<const absl::string_view> payload, PieceSink sink);

// Whether `head` opens with a length and its checksum.
bool StartsWithRecord(absl::string_view head);

// Walks the records of a file held in memory. Payloads are views of it.
class RecordReader {
 public:
  explicit RecordReader(absl::string_view file) : file_(file) {}

  // False once no more can be read. A record whose payload is damaged is passed over; after a
  // damaged length or a cut-off tail there is no next record to find.
  bool Next(absl::string_view& payload);

  // The first fault, with its offset: OutOfRange for a cut-off tail, DataLoss for damage.
  const absl::Status& status() const { return status_; }
  size_t damaged_records() const { return damaged_records_; }
  size_t offset() const { return offset_; }

 private:
  absl::string_view file_;
  size_t offset_ = 0;
  size_t damaged_records_ = 0;
  absl::Status status_;
};

}  // namespace tbforge
