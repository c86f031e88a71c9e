// A Report's timeline extract as the members of a blob.
#pragma once

#include <string>

#include "base/json_writer.h"

namespace tbforge::tensorboard {

// `serialized` is Report::timeline.
void WriteTimeline(const std::string& serialized, JsonWriter& json);

// For the overview: each stored step's number with the hosts that have it, so that findings can
// link to it before the timeline is loaded.
void WriteStoredSteps(const std::string& serialized, JsonWriter& json);

}  // namespace tbforge::tensorboard
