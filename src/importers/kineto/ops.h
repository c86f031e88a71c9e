// Makes the model's ops, and their runs on threads and streams.
#pragma once

#include "importers/kineto/nesting.h"
#include "profile/model/timeline.h"

namespace tbforge::kineto {

// Fills the catalogue, and the ops, launches and links of the tracks. The timeline must have a
// track for each thread of `events` and then for each stream, in their order.
void AddOps(Events& events, Nesting& nesting, profile::Timeline& timeline);

}  // namespace tbforge::kineto
