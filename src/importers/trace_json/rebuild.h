// Puts the events of a trace back into the form of the dump that they came from, so that one
// reader serves both. XLA writes at most a million, so that fits in memory.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "importers/chrome_trace/reader.h"
#include "importers/xplane/dump/dump.h"

namespace tbforge::trace_json {

struct RebuiltDump {
  std::shared_ptr<xplane::Dump> dump;
  bool may_lack_events = false;  // The file is cut short, or is as long as XLA lets it be.
};

absl::StatusOr<RebuiltDump> Rebuild(const chrome_trace::Input& input, WorkerPool& pool,
                                    Diagnostics& diagnostics);

}  // namespace tbforge::trace_json
