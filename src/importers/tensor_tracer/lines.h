// The lines that the tracer prints. Any of them may follow a logger's prefix, so each is found by
// a marker or read from its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/log_reader.h"

namespace tbforge::tensor_tracer {

//  [>>>TT>>>] trace-mode: norm
struct ReportLine {
  absl::string_view text;
};

// #replica-id: 0
struct CompactHeader {
  int64_t core = 0;
};

//  core: 1 , step: 8 --> "NaNs or Infs in the step!" Printing tensors for mode:norm...
//  core: 1 , step: 8 , loss/Exp:0 --> inf
// In history mode the first line ends after the step, and a tensor has three numbers.
struct InspectLine {
  std::optional<int64_t> core;
  int64_t step = 0;
  absl::string_view mode;    // Empty if the line does not tell.
  absl::string_view tensor;  // Empty in a record's first line.
  std::optional<float> value;
};

// "loss/Exp:0" [8 3] @ 0
// 19 [8 3] @ 0
struct TensorHeader {
  absl::string_view name;  // Empty if there is a cache index instead.
  size_t cache_index = 0;
  std::vector<int64_t> shape;
  int64_t core = 0;
  bool is_run_on = false;  // The index continues another number, so it cannot be read.
};

// Anything else, the numbers under a header included, is a std::monostate.
using Line = std::variant<std::monostate, ReportLine, CompactHeader, InspectLine, TensorHeader>;

Line ParseLine(absl::string_view line);

extern const LogMarks kTracerMarks;

// The innermost list that ends a line: "1 2" and 2 for " [[1 2]]".
struct ListEnd {
  absl::string_view numbers;
  size_t closing_brackets = 0;
};
std::optional<ListEnd> FindListEnd(absl::string_view line);

// Appends numbers that are separated by spaces; false if there is anything else. A "..." is
// passed over if `is_elided` is given, and sets it. For float and double.
template <typename Number>
bool ParseNumbers(absl::string_view text, std::vector<Number>& numbers, bool* is_elided = nullptr);

}  // namespace tbforge::tensor_tracer
