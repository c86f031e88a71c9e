// From the PATHs of a command line to the sources under them.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "base/diagnostics.h"
#include "logdir/screen.h"
#include "report/format.h"

namespace tbforge {

struct FoundSource {
  const Format* format = nullptr;
  Source source;
  size_t path_index = 0;  // The first PATH that leads to it.

  // Sorted, each once: as found, and as seen from the run's folder, which is how they are stored.
  std::vector<std::string> Inputs() const;
  std::vector<std::string> RelativeInputs() const;
};

// A report.pb, or a file from `tbforge map`.
struct FoundReport {
  std::filesystem::path file;
  size_t path_index = 0;
  bool is_named = false;
};

struct Discovery {
  std::vector<FoundSource> sources;  // By PATH, then run and name. Each appears once.
  std::vector<FoundReport>
      stored;  // Named, in output folders, or loose under a PATH without sources.
  std::vector<bool> path_has_sources;
  // What could not be looked at. The notes name files in formats that tbforge does not read.
  Diagnostics problems;
  std::vector<PassedFile> passed;
  int64_t other_files = 0;  // Those that are neither in a source nor in `passed`.
};

// Fails only with InvalidArgument, if a format objects to `options`. `searched` has an entry for
// each PATH. Without it, the record that `convert` left under each PATH is used.
absl::StatusOr<Discovery> Discover(absl::Span<const std::string> paths, const Options& options,
                                   WorkerPool& pool, std::deque<SearchedLogs>* searched = nullptr);

// Whether a file under `path` could not be read, so that it is wrong to say that nothing is there.
bool HasFailureUnder(const std::string& path, const Diagnostics& problems);

// A NotFound error that says what was looked for under `paths` and how to record it.
absl::Status NothingRecognised(absl::Span<const std::string> paths);

// Every kind of input, with how to record it.
std::string WhatIsLookedFor();

}  // namespace tbforge
