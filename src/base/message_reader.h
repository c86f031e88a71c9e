// Walks the nested messages of one file in place and remembers the first fault:
//
//   for (const WireField& field : reader.Fields(message)) { ... }
//   return reader.status();
//
// After a fault every loop ends at once, so callers need to check only before they keep something.
#pragma once

#include <cstdint>
#include <iterator>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/wire.h"

namespace tbforge {

class MessageReader {
 public:
  class FieldRange {
   public:
    FieldRange(MessageReader& reader, absl::string_view message)
        : reader_(&reader), cursor_(message) {}

    FieldRange begin() { return ++*this; }
    static std::default_sentinel_t end() { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !has_field_; }
    const WireField& operator*() const { return field_; }

    FieldRange& operator++() {
      has_field_ = reader_->ok() && cursor_.Next(field_);
      if (!cursor_.ok()) reader_->Fail(cursor_.position(), Describe(cursor_.error()));
      return *this;
    }

   private:
    MessageReader* reader_;
    WireCursor cursor_;
    WireField field_;
    bool has_field_ = false;
  };

  explicit MessageReader(absl::string_view file) : file_(file) {}

  absl::string_view file() const { return file_; }

  // `message` must be a part of the file, or empty.
  FieldRange Fields(absl::string_view message) { return {*this, message}; }

  // The last value of one field; empty or 0 if it is missing.
  absl::string_view Bytes(absl::string_view message, uint32_t number) {
    return Last(message, BytesTag(number)).bytes();
  }
  int64_t Integer(absl::string_view message, uint32_t number) {
    return Last(message, VarintTag(number)).int64();
  }

  // A repeated integer field, packed or not.
  std::vector<int64_t> Integers(absl::string_view message, uint32_t number) {
    std::vector<int64_t> values;
    for (const WireField& field : Fields(message)) {
      if (field.tag == VarintTag(number)) values.push_back(field.int64());
      if (field.tag != BytesTag(number)) continue;
      WireCursor packed(field.bytes());
      for (uint64_t value = 0; packed.NextVarint(value);) {
        values.push_back(static_cast<int64_t>(value));
      }
      if (!packed.ok()) Fail(field.data, Describe(packed.error()));
    }
    return values;
  }

  void Fail(const char* place, absl::string_view cause) {
    if (!ok()) return;
    status_ = absl::DataLossError(absl::StrCat("at offset ", place - file_.data(), ": ", cause));
  }

  bool ok() const { return status_.ok(); }
  const absl::Status& status() const { return status_; }

 private:
  WireField Last(absl::string_view message, uint32_t tag) {
    WireField last;
    for (const WireField& field : Fields(message)) {
      if (field.tag == tag) last = field;
    }
    return last;
  }

  absl::string_view file_;
  absl::Status status_;
};

}  // namespace tbforge
