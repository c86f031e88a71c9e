#include "hlo/peaks.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace tbforge::hlo {
namespace {

// 0 stands for a type that the device does not speed up, or whose rate is not known here.
struct Rates {
  double f64;
  double f32;
  double tf32;
  double bits16;
  double bits8;
};

struct Architecture {
  absl::string_view vendor;
  int major;
  int minor;
  Rates per_core_and_cycle;
  // The published bytes a second, where the profiler is known to state half of them.
  double bandwidth = 0;
};

constexpr auto kArchitectures = std::to_array<Architecture>({
    {"nvidia", 7, 0, {64, 128, 0, 1024, 0}},
    {"nvidia", 7, 5, {0, 128, 0, 1024, 2048}},
    {"nvidia", 8, 0, {128, 128, 1024, 2048, 4096}},
    {"nvidia", 8, 6, {0, 256, 512, 1024, 2048}},
    {"nvidia", 8, 9, {0, 256, 512, 1024, 2048}},
    {"nvidia", 9, 0, {256, 256, 2048, 4096, 8192}},
    {"nvidia", 10, 0, {0, 256, 4096, 8192, 16384}},
    {"amd", 9, 4, {256, 256, 1024, 2048, 4096}, 5.3e12},
    {"amd", 9, 5, {0, 256, 0, 4096, 8192}, 8e12},
});

struct Board {
  absl::string_view words;  // All of them are in its name.
  Rates teraflops;
  double terabytes_per_s;  // 0 where boards of one name differ.
};

// The first board that matches is taken.
constexpr auto kBoards = std::to_array<Board>({
    {"V100 SXM2", {7.8, 15.7, 0, 125, 0}, 0.9},
    {"V100 PCIE", {7, 14, 0, 112, 0}, 0.9},
    {"T4", {0, 8.1, 0, 65, 130}, 0.32},
    {"A100 40GB", {19.5, 19.5, 156, 312, 624}, 1.555},
    {"A100 80GB PCIe", {19.5, 19.5, 156, 312, 624}, 1.935},
    {"A100 80GB", {19.5, 19.5, 156, 312, 624}, 2.039},
    {"A100", {19.5, 19.5, 156, 312, 624}, 0},
    {"A40", {0, 37.4, 74.8, 149.7, 299.3}, 0.696},
    {"L4", {0, 30.3, 60, 121, 242.5}, 0.3},
    {"L40S", {0, 91.6, 183, 362, 733}, 0.864},
    {"H100 PCIe", {51, 51, 378, 756, 1513}, 2},
    {"H100 NVL", {60, 60, 417.5, 835.5, 1670.5}, 3.9},
    {"H100 HBM3", {67, 67, 494.5, 989, 1979}, 3.35},
    {"H100", {67, 67, 494.5, 989, 1979}, 0},
    {"H200 NVL", {60, 60, 417.5, 835.5, 1670.5}, 4.8},
    {"H200", {67, 67, 494.5, 989, 1979}, 4.8},
    {"GH200", {67, 67, 494.5, 989, 1979}, 0},
    {"B200", {0, 80, 1125, 2250, 4500}, 8},
    {"GB200", {0, 80, 1250, 2500, 5000}, 8},
    {"MI300X", {163.4, 163.4, 653.7, 1307.4, 2614.9}, 5.3},
    {"MI325X", {163.4, 163.4, 653.7, 1307.4, 2614.9}, 6},
    {"MI355X", {0, 157.3, 0, 2516.6, 5033.2}, 8},
});

std::map<MatmulType, double> ByType(const Rates& rates, double unit) {
  std::map<MatmulType, double> peaks = {{MatmulType::kF64, rates.f64 * unit},
                                        {MatmulType::kF32, rates.f32 * unit},
                                        {MatmulType::kTf32, std::max(rates.tf32, rates.f32) * unit},
                                        {MatmulType::k16Bit, rates.bits16 * unit},
                                        {MatmulType::k8Bit, rates.bits8 * unit}};
  std::erase_if(peaks, [](const auto& peak) { return peak.second == 0; });
  return peaks;
}

}  // namespace

DevicePeaks PeaksOfGpuNamed(absl::string_view name) {
  const std::vector<absl::string_view> words = absl::StrSplit(name, absl::ByAnyChar(" -_"));
  const auto has_word = [&words](absl::string_view wanted) {
    return std::ranges::any_of(
        words, [wanted](absl::string_view word) { return absl::EqualsIgnoreCase(word, wanted); });
  };
  const auto board = std::ranges::find_if(kBoards, [&](const Board& one) {
    return absl::c_all_of(absl::StrSplit(one.words, ' '), has_word);
  });
  if (board == kBoards.end() || has_word("MIG")) return {};
  return {ByType(board->teraflops, 1e12),
          board->terabytes_per_s > 0 ? std::optional(board->terabytes_per_s * 1e12) : std::nullopt};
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
  }
  if (core_count <= 0 || clock_khz <= 0) return peaks;
  const double cycles_per_s =
      static_cast<double>(core_count) * static_cast<double>(clock_khz) * 1e3;
  peaks.flops_per_s = ByType(known->per_core_and_cycle, cycles_per_s);
  return peaks;
}

}  // namespace tbforge::hlo
