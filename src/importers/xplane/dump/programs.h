// The compiled XLA programs that a dump carries in its /host:metadata plane, read in place.
#pragma once

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "importers/xplane/dump/space.h"

namespace tbforge::xplane {

struct HloProgram {
  absl::string_view module_name;
  absl::string_view proto;  // A serialized HloProto; empty if the dump has only the name.
};

// By program id. Most never run during a profile, so none is parsed here.
absl::flat_hash_map<uint64_t, HloProgram> FindHloPrograms(const Space& space);

}  // namespace tbforge::xplane
