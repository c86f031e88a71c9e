// What a thread's Python was doing: the user's annotations and the Python tracer's calls.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"
#include "base/intervals.h"

namespace tbforge::profile {

// An annotation's name or a function. All its calls share one CodeFrame.
struct CodeFrame {
  enum Kind : uint8_t {
    kAnnotation,
    kFunction,    // It may be the user's or a library's; analysis/user_code.h decides.
    kLibrary,     // It is known to be a library's.
    kWrapper,     // A library's function that only passes a call on, such as `next`.
    kDeviceWait,  // It waits for a result of the devices.
    kProfiler,    // It starts or stops the profiler.
  };

  Kind kind = kAnnotation;
  absl::string_view name;
  absl::string_view file;  // For a function written in C, this is its module.
  int64_t line = 0;        // Where the function starts.
};

// `file` is a base name, or a path below a folder of sys.path. A function in C has no line.
CodeFrame FrameOfPythonFunction(absl::string_view file, int64_t line, absl::string_view function);

struct CodeSpan : Interval {
  uint32_t frame = 0;  // An index into Timeline::code_frames.
};

// Shorter calls are most of a profile. They are only counted, and their time stays their caller's.
inline constexpr int64_t kShortestCodeSpanPs = 20'000'000;

struct ShortCalls {
  uint32_t frame = 0;
  int64_t calls = 0;
  int64_t total_ps = 0;
};

}  // namespace tbforge::profile
