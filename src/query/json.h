#pragma once

#include <rapidjson/ostreamwrapper.h>
#include <rapidjson/writer.h>

#include <cmath>
#include <cstdint>
#include <ostream>
#include <string>

#include "absl/strings/string_view.h"
#include "base/text.h"

namespace tbforge::query {

// Streams one JSON value. Text may hold any bytes.
class Json : public rapidjson::Writer<rapidjson::OStreamWrapper> {
 public:
  explicit Json(std::ostream& out) : stream_(out) { Reset(stream_); }

  Json& Text(absl::string_view text) {
    const std::string valid = RepairUtf8(text);
    String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    return *this;
  }

  void Real(double value) {
    if (std::isfinite(value)) {
      Double(value);
    } else if (std::isnan(value)) {
      Text("nan");
    } else {
      Text(value > 0 ? "inf" : "-inf");
    }
  }

  // As microseconds.
  void Time(int64_t ticks, int64_t ticks_per_micro) {
    if (ticks % ticks_per_micro == 0) {
      Int64(ticks / ticks_per_micro);
    } else {
      Double(static_cast<double>(ticks) / static_cast<double>(ticks_per_micro));
    }
  }

 private:
  rapidjson::OStreamWrapper stream_;
};

}  // namespace tbforge::query
