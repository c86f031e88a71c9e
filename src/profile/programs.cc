// The compiled programs that ran, and the memory that they and the allocators used.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "capture/capture.h"
#include "capture/ledger.h"
#include "memory/present.h"
#include "programs/instructions.h"
#include "programs/options.h"
#include "programs/present.h"
#include "proto/op_store.pb.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"
#include "store/wide_sum.h"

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

// Of the host with the fullest allocator.
void AddPeakSeries(const Capture& capture, Report& report) {
  const auto peak_of = [](const Host& host) {
    int64_t peak = -1;
    for (const auto& one : host.profile->allocators()) peak = std::max(peak, one.peak_bytes());
    return peak;
  };
  const auto fullest = std::ranges::max_element(capture.hosts, {}, peak_of);
  if (fullest == capture.hosts.end()) return;
  Series peaks = {"memory/peak_mib"};
  for (uint32_t i = 0; i < fullest->ledger.size(); ++i) {
    const StepView step = fullest->ledger[i];
    if (step.is_main() && step.peak_bytes())
      peaks.Add(step.number(), static_cast<double>(*step.peak_bytes()) / (1 << 20));
  }
  if (!peaks.steps.empty()) report.series.push_back(std::move(peaks));
}

}  // namespace

void PresentPrograms(const Capture& capture, Report& report) {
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
  const std::optional<int64_t> given = capture.options.WholeNumber(programs::kDeviceMemory);
  memory::Measurements measurements = {
      .allocators = std::vector<memory::HostAllocator>(),
      .has_several_hosts = capture.hosts.size() > 1,
      .programs = programs::RankPrograms(ran),
      .device_bytes = given ? given : SmallestDeviceMemory(capture),
      .have_programs_run = !given};
  for (const Host& host : capture.hosts) {
    for (const auto& profile : host.profile->allocators())
      measurements.allocators->push_back({host.name, &profile});
  }
  programs::PresentPrograms(*measurements.programs, report);
  programs::PresentInstructions(*measurements.programs, capture.owner, report);
  memory::Present(std::move(measurements), report);
  AddPeakSeries(capture, report);
}

}  // namespace tbforge::profile
