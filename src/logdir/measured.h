#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "report/options.h"
#include "report/partial.h"

namespace tbforge {

// All that was read of one source.
struct Measured {
  std::string kind;
  std::string name;
  std::vector<std::string> inputs;
  std::unique_ptr<Partial> partial;  // Null if nothing could be read.
  Diagnostics unread;                // Why parts are missing from `partial`.
  bool is_transient = false;         // The system was at fault, so another try may do better.

  // `other` must be of the same kind.
  void Merge(Measured other);

  // Without a Partial, the Report holds only the names and what went wrong.
  Report Finalize(const Options& options, WorkerPool& pool) const;
};

}  // namespace tbforge
