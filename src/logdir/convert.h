// From PATHs to TensorBoard runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "logdir/output.h"

namespace tbforge {

struct ConvertSettings {
  std::string out;  // Empty to write beside the input.
  bool force = false;

  // If set, a source that it turns down is left for another time. `recipe` changes with its inputs.
  std::function<bool(const std::filesystem::path& folder, const std::string& recipe)> is_ready;

  // Told the input bytes dealt with so far, and in all, from any thread.
  std::function<void(uint64_t done, uint64_t total)> on_progress = [](uint64_t, uint64_t) {};
};

struct Conversion {
  std::vector<FolderOutcome> outcomes;   // The sources in order, then trends.
  Diagnostics problems;                  // Failures that belong to no source.
  std::vector<std::string> empty_paths;  // PATHs under which nothing was recognised.
};

// Fails only with InvalidArgument, for wrong options.
absl::StatusOr<Conversion> Convert(absl::Span<const std::string> paths, const Options& options,
                                   const ConvertSettings& settings, WorkerPool& pool);

}  // namespace tbforge
