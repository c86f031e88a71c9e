// Timelines for Perfetto and Chrome's trace viewer, written in memory that does not grow with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "base/worker_pool.h"
#include "report/trace.h"

namespace tbforge::trace {

enum class Encoding : uint8_t { kChromeJson, kPerfetto };

struct FileFormat {
  Encoding encoding = Encoding::kChromeJson;
  bool is_gzipped = false;
};

// The file appears only when it is whole. Its bytes do not depend on the number of threads.
class Writer : public Sink {
 public:
  static absl::StatusOr<std::unique_ptr<Writer>> Create(const std::filesystem::path& path,
                                                        FileFormat format, WorkerPool& pool);

  virtual absl::Status Publish() = 0;
};

}  // namespace tbforge::trace
