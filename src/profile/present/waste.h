// Time that a change to the program could save.
#pragma once

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "profile/present/capture.h"
#include "profile/present/roofline.h"
#include "report/report.h"

namespace tbforge::profile {

struct Waste {
  Finding finding;
  std::string cause;  // In a few words.
  std::string location;
  double step_us =
      0;  // The most that it could save in a step, as a mean over devices. 0 without steps.
  double percent = 0;  // That as a share of the step, or else of all op time.
};

// Finds recomputation, layout_copies, tile_padding, f32_matmul, below_roofline and
// dominant_collective, however small they are. Each has only time that those before it left.
std::vector<Waste> FindWaste(const Capture& capture, const Peaks& peaks);

// Adds the findings of those that matter.
void PresentWaste(absl::Span<const Waste> all, Report& report);

// Turns a part of an op's time in the whole profile into a mean for one step and device.
double PerStepUs(const Capture& capture, const OpTotals& op, double ps);

}  // namespace tbforge::profile
