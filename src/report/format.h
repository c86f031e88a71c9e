// What an input format provides to take part in convert, report and the other commands.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "report/options.h"
#include "report/partial.h"

namespace tbforge {

// A regular file found under a PATH.
struct FoundFile {
  std::filesystem::path path;
  uint64_t size = 0;
  bool is_named = false;  // PATH is this very file, so a format should try harder to read it.
  bool is_taken = false;  // Set by a format to spare the later ones a look. Logs stay untaken.

  // The first kHeadBytes, read on first use; empty if they cannot be read.
  static constexpr size_t kHeadBytes = 4096;
  absl::string_view Head();
  // The same after inflating, if the file is gzipped.
  std::string InflatedHead();

  std::optional<std::string> cached_head;
};

// Files that have to be read together.
using Part = std::vector<std::filesystem::path>;

// Input that becomes one Report: a capture with all its hosts, say.
struct Source {
  std::string name;               // "xplane-2026_01_01_00_00_00"; unique within `run_dir`.
  std::filesystem::path run_dir;  // Output goes to <run_dir>/tbforge/<name>.
  std::vector<Part> parts;        // Between them, every file that the result depends on.
};

struct ReadContext {
  const Options& options;
  WorkerPool& pool;
  // Told of input bytes as they are read, from any thread. Calling it is optional.
  std::function<void(uint64_t bytes)> on_progress = [](uint64_t /*bytes*/) {};
};

class Format {
 public:
  virtual ~Format() = default;

  virtual absl::string_view kind() const = 0;  // "xplane"

  // For the message that nothing was found: what is looked for, and how to record it.
  virtual absl::string_view recording_hint() const = 0;

  // The sources among `files`, which are all the files under one PATH, sorted. A source's name
  // must not change when another is added. InvalidArgument means that `options` are wrong.
  virtual absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                                       const Options& options) const = 0;

  // An error if nothing could be read. Lesser damage goes into the Partial's diagnostics.
  virtual absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                        const ReadContext& context) const = 0;

  // The inverse of Partial::Serialize. The bytes come from a file and may be damaged.
  virtual absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized) const = 0;
};

}  // namespace tbforge
