#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/strings/string_view.h"
#include "importers/xplane/dump/programs.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/model_names.h"
#include "model/program.h"

namespace tbforge::xplane {

// The compiled programs of a dump. Each is parsed when it is first asked for.
class ProgramShelf {
 public:
  struct Entry : HloProgram {
    std::atomic<bool> is_claimed = false;
    std::shared_ptr<const Program> facts;
  };

  explicit ProgramShelf(const Space& space);

  // Null if there is none, or if several have that name.
  Entry* WithId(uint64_t id);
  Entry* Named(absl::string_view name) const;

  // Only one thread at a time may ask for an entry.
  std::shared_ptr<const Program> Read(Entry& entry) const;
  // Parsing a large program takes as long as scanning its events, and only one thread can do it. So
  // the first to meet one of its ops calls this, and the others scan on.
  void ReadAhead(uint64_t id);

 private:
  absl::node_hash_map<uint64_t, Entry> by_id_;
  absl::flat_hash_map<absl::string_view, Entry*> by_name_;
  const bool has_gpu_;
};

}  // namespace tbforge::xplane
