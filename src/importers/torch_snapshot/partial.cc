#include "importers/torch_snapshot/partial.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "base/units.h"
#include "memory/findings.h"
#include "memory/present.h"
#include "programs/options.h"

namespace tbforge::torch_snapshot {
namespace {

using Process = pb::MemorySnapshots::Process;

bool ProcessLess(const Process& a, const Process& b) {
  if (NaturalLess(a.name(), b.name())) return true;
  return !NaturalLess(b.name(), a.name()) && a.SerializeAsString() < b.SerializeAsString();
}

// A point is at its index. A negative size is unknown.
void AddSeries(std::string tag, const google::protobuf::RepeatedField<int64_t>& bytes,
               Report& report) {
  Series series = {std::move(tag)};
  for (int i = 0; i < bytes.size(); ++i) {
    if (bytes[i] >= 0) series.Add(i, static_cast<double>(bytes[i]) / (1 << 20));
  }
  if (!series.steps.empty()) report.series.push_back(std::move(series));
}

// A snapshot does not say how many ranks its job has, so only a gap shows that one is lost.
void FindMissingRanks(const pb::MemorySnapshots& snapshots, Report& report) {
  std::set<uint32_t> ranks;
  for (const Process& process : snapshots.processes()) {
    absl::string_view name = process.name();
    if (uint32_t rank = 0; absl::ConsumePrefix(&name, "rank") && absl::SimpleAtoi(name, &rank))
      ranks.insert(rank);
  }
  const auto gap = std::ranges::adjacent_find(
      ranks, [](uint32_t rank, uint32_t next) { return next > rank + 1; });
  if (gap == ranks.end()) return;
  report.findings.push_back(
      memory::kMissingRank.Raise({.severity = Severity::kWarning,
                                  .message = absl::StrCat("There is no snapshot of rank ", *gap + 1,
                                                          ", which may have been the fullest."),
                                  .evidence = {.table = "memory"}}));
}

}  // namespace

void SnapshotPartial::MergeMeasurements(Partial& other) {
  auto& processes = *snapshots_.mutable_processes();
  for (Process& process : *static_cast<SnapshotPartial&>(other).snapshots_.mutable_processes()) {
    const auto place = std::lower_bound(processes.begin(), processes.end(), process, ProcessLess);
    if (place != processes.end() && !ProcessLess(process, *place)) continue;
    const auto index = place - processes.begin();
    processes.Add(std::move(process));
    std::rotate(processes.pointer_begin() + index, processes.pointer_end() - 1,
                processes.pointer_end());
  }
}

void SnapshotPartial::Derive(const Options& options, WorkerPool& /*pool*/, Report& report) const {
  pb::MemorySnapshots snapshots = snapshots_;
  memory::Measurements measurements = {.allocators = std::vector<memory::HostAllocator>(),
                                       .has_several_hosts = snapshots.processes_size() > 1};
  const std::optional<int64_t> capacity = options.WholeNumber(programs::kDeviceMemory);
  std::map<std::string, int> uses_of_name;
  const Process* fullest_process = nullptr;
  const pb::AllocatorProfile* fullest = nullptr;
  for (Process& process : *snapshots.mutable_processes()) {
    if (const int uses = ++uses_of_name[process.name()]; uses > 1)
      absl::StrAppend(process.mutable_name(), "#", uses);
    const double start = static_cast<double>(process.start_unix_us()) / 1e6;
    if (start > 0 && (report.wall_time == 0 || start < report.wall_time)) report.wall_time = start;
    for (pb::AllocatorProfile& allocator : *process.mutable_allocators()) {
      if (capacity) allocator.set_capacity_bytes(*capacity);
      measurements.allocators->push_back({process.name(), &allocator});
      if (fullest != nullptr && allocator.peak_bytes() <= fullest->peak_bytes()) continue;
      fullest = &allocator;
      fullest_process = &process;
    }
  }
  memory::Present(measurements, report);
  FindMissingRanks(snapshots, report);
  report.subtitle = absl::StrCat(
      "The memory of ", Counted(std::ssize(*measurements.allocators), "GPU"),
      measurements.has_several_hosts ? " in " + Counted(snapshots.processes_size(), "rank") : "");
  if (fullest == nullptr) return;

  if (const int steps = fullest_process->step_peak_bytes_size(); steps > 0)
    absl::StrAppend(&report.subtitle, " over ", Counted(steps, "step"));
  const std::string holders = memory::DescribePeak(measurements);
  report.headline = absl::StrCat(
      fullest->name(), measurements.has_several_hosts ? " on " + fullest_process->name() : "",
      " uses up to ", HumanBytes(static_cast<double>(fullest->peak_bytes())),
      holders.empty() ? "" : ". ", holders);
  if (fullest->coverage() == pb::AllocatorProfile::FINAL_STATE_ONLY) return;
  AddSeries("memory/peak_mib", fullest_process->step_peak_bytes(), report);
  AddSeries("memory/history/in_use_mib", fullest->timeline_bytes(), report);
  AddSeries("memory/history/reserved_mib", fullest->timeline_reserved_bytes(), report);
}

}  // namespace tbforge::torch_snapshot
