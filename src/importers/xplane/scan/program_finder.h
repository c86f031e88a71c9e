#pragma once

#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "base/diagnostics.h"
#include "importers/xplane/dump/programs.h"
#include "importers/xplane/model_names.h"

namespace tbforge::xplane {

// Finds the program that an event belongs to, and lists those that ran in Timeline::programs.
class ProgramFinder {
 public:
  ProgramFinder(const Space& space, Timeline& timeline);

  // Returns an index into Timeline::programs, or -1 if the dump does not hold the program. One from
  // JAX's persistent cache has the id that another process gave it, so the name has the last word.
  int32_t Find(std::optional<uint64_t> id, absl::string_view module);

  // The name of the program with this id, also where the dump has nothing else of it.
  absl::string_view NameOf(std::optional<uint64_t> id) const;

  // Parses all that were found so far.
  void Read(WorkerPool& pool, Diagnostics& diagnostics);

 private:
  Timeline& timeline_;
  const absl::flat_hash_map<uint64_t, HloProgram> by_id_;
  absl::flat_hash_map<absl::string_view, const HloProgram*> by_name_;  // Null if several have it.
  absl::flat_hash_map<const HloProgram*, int32_t> numbers_;
};

}  // namespace tbforge::xplane
