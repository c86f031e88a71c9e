// Units, and numbers written for people: three significant digits and a fitting unit.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace tbforge {

constexpr double PsToUs(int64_t ps) { return static_cast<double>(ps) / 1e6; }
constexpr double PsToMs(int64_t ps) { return static_cast<double>(ps) / 1e9; }

std::string HumanNumber(double value);    // "0.0123", "45.6", "7,890", "1.23e+19", "nan"
std::string HumanInteger(int64_t value);  // "1,234,567"
std::string HumanMicros(double us);       // "850 us", "16.3 ms", "2.05 s"
inline std::string HumanPs(double ps) { return HumanMicros(ps / 1e6); }
std::string HumanBytes(double bytes);                           // "512 B", "1.50 GiB"
std::string HumanPercent(double percent);                       // "4.2%", "97%"
std::string HumanMetric(double value, absl::string_view unit);  // "1.20 TFLOP/s", "3.40 k"

// The shortest text that reads back as the same number, or "nan", "inf" or "-inf".
std::string ExactNumber(double value);
std::string ExactNumber(float value);

// "1 step", "1,200 steps". For nouns whose plural adds an s.
std::string Counted(int64_t count, absl::string_view noun);

}  // namespace tbforge
