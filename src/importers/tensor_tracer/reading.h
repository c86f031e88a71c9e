// What the readers of one source share.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "importers/tensor_tracer/flags.h"
#include "importers/tensor_tracer/model_names.h"
#include "importers/tensor_tracer/tracer_report.h"

namespace tbforge::tensor_tracer {

// A file's bytes, or its decoded text.
struct InputFile {
  std::string path;
  absl::string_view bytes;
  // Called with each stretch of `bytes` that has been read, to free its pages.
  std::function<void(absl::string_view)> release = [](absl::string_view /*range*/) {};
};

struct Reading {
  const Flags& flags;
  WorkerPool& pool;
  Diagnostics& diagnostics;
  std::vector<TracerReport> reports;  // From files without records; the most trusted first.
  uint64_t input_bytes = 0;
};

inline constexpr absl::string_view kUnnamedNote =
    "no report fits these records, so tensors are named by their cache index; give one with "
    "--tracer-report FILE";

// How much is read before its pages are freed.
inline constexpr size_t kReleaseBytes = size_t{4} << 20;

}  // namespace tbforge::tensor_tracer
