#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/wire.h"

namespace tbforge::xplane {

// Says where in `file` the cursor failed, and how the file probably came to be like that. `part`
// names the enclosing message ("a plane") and is empty at the top level.
absl::Status ExplainDamage(absl::string_view file, const WireCursor& cursor,
                           absl::string_view part);

// Whether the file's very first bytes show that it is no dump as a profiler wrote it. Whatever
// still parses in such a file does so by chance.
bool IsBeyondRepair(absl::string_view file);

}  // namespace tbforge::xplane
