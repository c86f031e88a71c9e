#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tbforge {

// Every choice of the user's that can change a result.
struct Options {
  int max_tags = 1000;

  bool one_capture = false;
  std::optional<double> flops_per_step;
  std::optional<double> peak_flops;

  std::string tracer_flags;
  bool tracer_flags_from_environment = false;
  std::string tracer_report;
  std::optional<int64_t> first_step;

  bool operator==(const Options&) const = default;
};

}  // namespace tbforge
