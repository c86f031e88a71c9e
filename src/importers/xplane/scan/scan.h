// The one pass over a dump's events. It runs in parallel, and releases their pages behind it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "importers/xplane/dump/dump.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/model_names.h"
#include "importers/xplane/scan/event_key.h"
#include "report/format.h"

namespace tbforge::xplane {

struct ScannedEvents {
  std::vector<const Plane*> devices;  // Those that have lines.
  std::vector<profile::CodeFrame> code_frames;
  std::vector<Track> tracks;
  std::vector<EventKey> keys;  // The spans of the tracks give an index into this as their variant.
  std::vector<Allocator> allocators;
  bool has_lost_events = false;
  int64_t event_count = 0;  // On the lines that were read.
};

ScannedEvents Scan(Dump& dump, const ReadContext& context, Diagnostics& diagnostics);

}  // namespace tbforge::xplane
