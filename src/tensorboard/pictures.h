// Charts that TensorBoard has no dashboard for, drawn as images.
#pragma once

#include <string>

#include "report/report.h"

namespace tbforge::tensorboard {

struct Picture {
  int width = 0;
  int height = 0;
  std::string png;  // Empty if there was nothing to draw.
};

// Where data outnumbers pixels, a pixel shows the highest stack or the worst value in it.
Picture Draw(const StackedChart& chart);
Picture Draw(const HeatMap& map);
Picture Draw(const RooflineChart& chart);

}  // namespace tbforge::tensorboard
