// The compiled programs that ran, and their memory.
#include <algorithm>
#include <optional>
#include <vector>

#include "profile/present/present.h"
#include "profile/wide_sum.h"
#include "programs/options.h"
#include "programs/present.h"

namespace tbforge::profile {
namespace {

std::optional<int64_t> SmallestDeviceMemory(const Capture& capture) {
  std::optional<int64_t> smallest;
  for (const Host& host : capture.hosts) {
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      if (IsWorkingDevice(device) && device.has_memory_bytes())
        smallest = std::min(smallest.value_or(INT64_MAX), device.memory_bytes());
    }
  }
  return smallest;
}

}  // namespace

void PresentPrograms(const Capture& capture, const Options& options, Report& report) {
  std::vector<programs::ProgramRuns> ran;
  for (const pb::ProgramTotals& totals : capture.measured.programs()) {
    programs::ProgramRuns& program = ran.emplace_back(programs::ProgramRuns{&totals.facts()});
    if (totals.runs() <= 0) continue;
    program.runs = totals.runs();
    const auto mean = [&totals](const pb::WideSum& sum) {
      return static_cast<int64_t>(std::min<absl::uint128>(ValueOf(sum) / totals.runs(), INT64_MAX));
    };
    // The program's own count is exact, while the edges of a profile can cut runs off.
    if (!totals.facts().has_matmul_flops() && totals.has_matmul_flops())
      program.matmul_flops = mean(totals.matmul_flops());
    if (!totals.facts().has_flops() && totals.has_flops()) program.flops = mean(totals.flops());
    if (!totals.facts().has_bytes() && totals.has_bytes()) program.bytes = mean(totals.bytes());
  }
  const std::optional<int64_t> given = options.WholeNumber(programs::kDeviceMemory);
  programs::PresentPrograms(ran, given ? given : SmallestDeviceMemory(capture), report);
}

}  // namespace tbforge::profile
