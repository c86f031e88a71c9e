// What to fix first: every cause of lost time, with the most that removing it could save.
#pragma once

#include <string>

#include "absl/types/span.h"
#include "profile/present/capture.h"
#include "profile/present/waste.h"

namespace tbforge::profile {

bool IsWorthFixing(const Capture& capture, double saving_us);

// Adds the table `opportunities`, with the subjects and advice of the findings that `report`
// already has. It returns a sentence on the first row, which is empty if the profile cannot tell.
std::string PresentOpportunities(const Capture& capture, absl::Span<const Waste> waste,
                                 Report& report);

}  // namespace tbforge::profile
