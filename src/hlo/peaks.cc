#include "hlo/peaks.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"

namespace tbforge::hlo {
namespace {

struct Architecture {
  absl::string_view vendor;
  int major;
  int minor;
  // FLOPs per core and cycle. 0 stands for a type that the device does not speed up.
  int f32;
  int tf32;
  int bits16;
  int bits8;
  // The published bytes a second, where the profiler is known to state half of them.
  double bandwidth = 0;
};

constexpr auto kArchitectures = std::to_array<Architecture>({
    {"nvidia", 7, 0, 128, 0, 1024, 0},
    {"nvidia", 7, 5, 128, 0, 1024, 2048},
    {"nvidia", 8, 0, 128, 1024, 2048, 4096},
    {"nvidia", 8, 6, 256, 512, 1024, 2048},
    {"nvidia", 8, 9, 256, 512, 1024, 2048},
    {"nvidia", 9, 0, 256, 2048, 4096, 8192},
    {"nvidia", 10, 0, 256, 4096, 8192, 16384},
    {"amd", 9, 4, 256, 1024, 2048, 4096, 5.3e12},
    {"amd", 9, 5, 256, 0, 4096, 8192, 8e12},
});

}  // namespace

std::optional<double> DevicePeaks::FlopsPerSecond(MatmulType type) const {
  const auto found = flops_per_s.find(type);
  return found == flops_per_s.end() ? std::nullopt : std::optional(found->second);
}

DevicePeaks PeaksOfGpu(absl::string_view vendor, int64_t major, int64_t minor, int64_t core_count,
                       int64_t clock_khz, double stated_bandwidth) {
  DevicePeaks peaks;
  if (stated_bandwidth > 0) peaks.bytes_per_s = stated_bandwidth;
  const auto known = std::ranges::find_if(kArchitectures, [&](const Architecture& one) {
    return absl::EqualsIgnoreCase(one.vendor, vendor.empty() ? "nvidia" : vendor) &&
           one.major == major && one.minor == minor;
  });
  if (known == kArchitectures.end()) return peaks;

  // The limit lies midway between the halved figure and the true one.
  if (stated_bandwidth > 0 && stated_bandwidth < 0.75 * known->bandwidth) {
    peaks.bytes_per_s = 2 * stated_bandwidth;
    peaks.is_bandwidth_corrected = true;
  }
  if (core_count <= 0 || clock_khz <= 0) return peaks;
  const double cycles_per_s =
      static_cast<double>(core_count) * static_cast<double>(clock_khz) * 1e3;
  for (const auto& [type, flops] :
       {std::pair(MatmulType::kF32, known->f32),
        std::pair(MatmulType::kTf32, std::max(known->tf32, known->f32)),
        std::pair(MatmulType::k16Bit, known->bits16), std::pair(MatmulType::k8Bit, known->bits8)}) {
    if (flops > 0) peaks.flops_per_s[type] = cycles_per_s * flops;
  }
  return peaks;
}

}  // namespace tbforge::hlo
