// The rows that the sweep books, until their states have names.
#pragma once

#include <google/protobuf/io/coded_stream.h>

#include <cstdint>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "base/wire.h"

namespace tbforge::profile {

struct LedgerRow {
  int32_t step = 0;
  uint32_t state : 31 = 0;
  uint32_t is_pause : 1 = 0;
  int64_t ps = 0;
};

// Rows in the order of their steps. A long profile has millions, and as varints they take under
// half the room.
class PackedRows {
 public:
  PackedRows() = default;
  explicit PackedRows(absl::Span<const LedgerRow> rows) : size_(rows.size()) {
    constexpr size_t kMostRowBytes = 20;
    std::vector<uint8_t> buffer(rows.size() * kMostRowBytes);
    uint8_t* end = buffer.data();
    int32_t step = 0;
    for (const LedgerRow& row : rows) {
      for (const int64_t value :
           {int64_t{row.step - step}, 2 * int64_t{row.state} + row.is_pause, row.ps})
        end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, end);
      step = row.step;
    }
    bytes_.assign(buffer.data(), end);
  }

  size_t size() const { return size_; }

  std::vector<LedgerRow> Unpack() const {
    std::vector<LedgerRow> rows;
    rows.reserve(size_);
    WireCursor cursor(bytes_);
    int32_t step = 0;
    for (uint64_t later = 0, state = 0, ps = 0;
         cursor.NextVarint(later) && cursor.NextVarint(state) && cursor.NextVarint(ps);) {
      step += static_cast<int32_t>(later);
      rows.push_back({step, static_cast<uint32_t>(state / 2), static_cast<uint32_t>(state % 2),
                      static_cast<int64_t>(ps)});
    }
    return rows;
  }

 private:
  std::string bytes_;
  size_t size_ = 0;
};

}  // namespace tbforge::profile
