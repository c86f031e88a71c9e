// A Report's timeline extract as the members of a blob.
#pragma once

#include <string>

#include "base/json_writer.h"
#include "proto/timeline_extract.pb.h"

namespace tbforge::tensorboard {

void WriteTimeline(const pb::TimelineExtract& timeline, JsonWriter& json);

// For the overview: each stored step's number with the hosts that have it, so that findings can
// link to it before the timeline is loaded.
void WriteStoredSteps(const pb::TimelineExtract& timeline, JsonWriter& json);

}  // namespace tbforge::tensorboard
