#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "importers/xplane/model_names.h"
#include "importers/xplane/scan/event_key.h"
#include "importers/xplane/scan/program_shelf.h"
#include "model/timeline.h"

namespace tbforge::xplane {

// Finds the program that an event belongs to, and lists those that ran in Timeline::programs.
class ProgramFinder {
 public:
  ProgramFinder(ProgramShelf& shelf, Timeline& timeline) : shelf_(shelf), timeline_(timeline) {}

  // The name of the key's program, and its index in Timeline::programs or -1 if the dump lacks it.
  using Found = std::pair<absl::string_view, int32_t>;
  Found Of(const EventKeys& keys, const EventKey& key);

  // Parses all that were found so far.
  void Read(WorkerPool& pool, Diagnostics& diagnostics);

 private:
  Found Find(int64_t id, absl::string_view module);

  ProgramShelf& shelf_;
  Timeline& timeline_;
  std::vector<ProgramShelf::Entry*> ran_;  // As Timeline::programs.
  absl::flat_hash_map<const ProgramShelf::Entry*, int32_t> numbers_;
  // The keys of a program mostly follow each other.
  std::optional<std::pair<int64_t, absl::string_view>> last_asked_;
  Found last_found_;
};

}  // namespace tbforge::xplane
