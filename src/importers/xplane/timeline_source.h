// Decodes the events that the scan leaves in the dump.
#pragma once

#include <memory>

#include "importers/xplane/dump/dump.h"
#include "importers/xplane/model_names.h"

namespace tbforge::xplane {

std::unique_ptr<TimelineSource> MakeTimelineSource(std::shared_ptr<const Dump> dump);

}  // namespace tbforge::xplane
