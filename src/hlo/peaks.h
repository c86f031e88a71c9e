// The most that a GPU can compute and move, from what a profile says about it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "absl/strings/string_view.h"
#include "hlo/matmul_type.h"

namespace tbforge::hlo {

struct DevicePeaks {
  // For dense products. A device without TF32 has its f32 peak for kTf32.
  std::map<MatmulType, double> flops_per_s;
  std::optional<double> bytes_per_s;
};

// `vendor` is "Nvidia" or "AMD" in any case; old profiles of NVIDIA's devices leave it empty.
// `major` and `minor` are the compute capability, and one that is not listed here has no peak
// FLOP/s. `stated_bandwidth` is in bytes a second, or 0 if it is unknown.
DevicePeaks PeaksOfGpu(absl::string_view vendor, int64_t major, int64_t minor, int64_t core_count,
                       int64_t clock_khz, double stated_bandwidth);

// The published peaks of a board, by the name that its driver gives it: "NVIDIA H100 80GB HBM3".
// They are empty for a board that is not listed here, and for a part of one under MIG.
DevicePeaks PeaksOfGpuNamed(absl::string_view name);

}  // namespace tbforge::hlo
