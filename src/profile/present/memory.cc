#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"

namespace tbforge::profile {
namespace {

constexpr size_t kAllocatorsWithCharts = 4;

struct Ranked {
  const Host* host = nullptr;
  const pb::AllocatorProfile* profile = nullptr;
};

std::vector<Ranked> RankAllocators(const Capture& capture) {
  std::vector<Ranked> ranked;
  for (const Host& host : capture.hosts) {
    for (const auto& profile : host.profile->allocators()) ranked.push_back({&host, &profile});
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](auto& one) { return one.profile->peak_bytes(); });
  return ranked;
}

// A TPU's allocator has only a number.
std::string LabelOf(const pb::AllocatorProfile& profile) {
  const bool is_number = std::ranges::all_of(profile.name(), absl::ascii_isdigit);
  return absl::StrCat(is_number ? "TPU " : "", profile.name());
}

double TimeOfSliceUs(const pb::AllocatorProfile& profile, int slice) {
  return PsToUs(profile.timeline_start_ps() + slice * profile.timeline_slice_ps());
}

Table PeaksTable(const std::vector<Ranked>& ranked) {
  Table table({.name = "memory",
               .title = "Memory",
               .description =
                   "The most that each allocator had in use during the profile. The lifetime "
                   "peak is the allocator's own figure since the process began.",
               .columns = {{"host"},
                           {"allocator"},
                           {"peak_bytes", Unit::kBytes},
                           {"capacity_bytes", Unit::kBytes},
                           {"peak_percent", Unit::kPercent},
                           {"lifetime_peak_bytes", Unit::kBytes, true},
                           {"peak_time_us", Unit::kMicros, true},
                           {"allocations", Unit::kNone, true}},
               .overview_rows = kAllocatorsWithCharts,
               .keys = {"host", "allocator"}});
  for (const auto& [host, profile] : ranked) {
    table.AddRow(
        {host->name, profile->name(), profile->peak_bytes(),
         profile->has_capacity_bytes() ? Cell(profile->capacity_bytes()) : Cell(),
         Percent(static_cast<double>(profile->peak_bytes()),
                 static_cast<double>(profile->capacity_bytes())),
         profile->has_lifetime_peak_bytes() ? Cell(profile->lifetime_peak_bytes()) : Cell(),
         PsToUs(profile->peak_time_ps()), profile->allocations()});
  }
  return table;
}

// The holders with what they leave unexplained, so that each allocator's rows add up to its peak.
std::vector<pb::AllocatorProfile::Holder> AllHolders(const pb::AllocatorProfile& profile) {
  std::vector<pb::AllocatorProfile::Holder> holders(profile.holders().begin(),
                                                    profile.holders().end());
  int64_t earlier_bytes = profile.peak_bytes() - profile.reserved_bytes();
  for (const auto& holder : holders) earlier_bytes -= holder.bytes();
  for (const auto& [label, bytes] :
       {std::pair("(reserved by the runtime)", profile.reserved_bytes()),
        std::pair("(allocated before the profile)", earlier_bytes)}) {
    if (bytes <= 0) continue;
    holders.emplace_back().set_op(label);
    holders.back().set_bytes(bytes);
  }
  std::ranges::stable_sort(holders, std::greater(), &pb::AllocatorProfile::Holder::bytes);
  return holders;
}

Table HoldersTable(const std::vector<Ranked>& ranked) {
  Table table(
      {.name = "memory_holders",
       .title = "What holds the memory peak",
       .description = "The allocations that were live at each allocator's peak, by op and shape.",
       .columns = {{"host", Unit::kNone, true},
                   {"allocator"},
                   {"op"},
                   {"shape"},
                   {"bytes", Unit::kBytes},
                   {"percent", Unit::kPercent},
                   {"allocations", Unit::kNone, true}},
       .overview_rows = 5,
       .keys = {"host", "allocator", "op", "shape"}});
  for (const auto& [host, profile] : ranked) {
    for (const auto& holder : AllHolders(*profile)) {
      table.AddRow(
          {host->name, profile->name(), TextOrUnknown(holder.op()), TextOrUnknown(holder.shape()),
           holder.bytes(),
           Percent(static_cast<double>(holder.bytes()), static_cast<double>(profile->peak_bytes())),
           holder.allocations() > 0 ? Cell(holder.allocations()) : Cell()});
    }
  }
  return table;
}

Table TimelineTable(const std::vector<Ranked>& ranked) {
  auto copies = std::make_shared<std::vector<std::pair<std::string, pb::AllocatorProfile>>>();
  for (const auto& [host, profile] : ranked) {
    pb::AllocatorProfile& copy = copies->emplace_back(host->name, pb::AllocatorProfile()).second;
    copy.set_name(profile->name());
    copy.set_timeline_start_ps(profile->timeline_start_ps());
    copy.set_timeline_slice_ps(profile->timeline_slice_ps());
    *copy.mutable_timeline_bytes() = profile->timeline_bytes();
  }
  return {
      {.name = "memory_timeline",
       .title = "Memory over time",
       .description = "The most that each allocator had in use in each slice of the profile.",
       .columns = {{"host"}, {"allocator"}, {"time_us", Unit::kMicros}, {"bytes", Unit::kBytes}},
       .keys = {"host", "allocator", "time_us"}},
      [copies](RowSink sink) {
        for (const auto& [host, profile] : *copies) {
          for (int i = 0; i < profile.timeline_bytes_size(); ++i) {
            sink({host, profile.name(), TimeOfSliceUs(profile, i), profile.timeline_bytes(i)});
          }
        }
      }};
}

StackedChart TimelineChart(const Capture& capture, const Ranked& one) {
  const pb::AllocatorProfile& profile = *one.profile;
  const std::string host = capture.hosts.size() > 1 ? one.host->name + "/" : "";
  StackedChart chart = {
      .tag = absl::StrCat("memory/timeline/", host, profile.name()),
      .title = absl::StrCat("Memory of ", LabelOf(profile), capture.OnHost(*one.host), ", peak ",
                            HumanBytes(static_cast<double>(profile.peak_bytes()))),
      .x_label = "time since the profile began",
      .x_unit = Unit::kMicros,
      .y_unit = Unit::kBytes,
      .layers = {{"in use"}}};
  for (int i = 0; i < profile.timeline_bytes_size(); ++i) {
    chart.x.push_back(TimeOfSliceUs(profile, i));
    chart.layers[0].values.push_back(static_cast<float>(profile.timeline_bytes(i)));
  }
  return chart;
}

}  // namespace

void PresentMemory(const Capture& capture, Report& report) {
  const std::vector<Ranked> ranked = RankAllocators(capture);
  report.tables.push_back(PeaksTable(ranked));
  report.tables.push_back(HoldersTable(ranked));
  report.tables.push_back(TimelineTable(ranked));
  if (ranked.empty()) return;
  AddFigure(report, "peak_memory_bytes", "Peak memory of one allocator", Unit::kBytes,
            static_cast<double>(ranked[0].profile->peak_bytes()));
  for (const Ranked& one : absl::MakeConstSpan(ranked).subspan(0, kAllocatorsWithCharts)) {
    report.charts.push_back(TimelineChart(capture, one));
  }
  report.diagnostics.Note(
      absl::StrCat("allocators with no chart, as only the ", kAllocatorsWithCharts,
                   " fullest get one"),
      std::max<int64_t>(std::ssize(ranked) - int64_t{kAllocatorsWithCharts}, 0));

  Series peaks = {"memory/peak_mib"};
  for (const pb::StepTimes& step : ranked[0].host->profile->steps()) {
    if (!ranked[0].host->Counts(step) || !step.has_peak_bytes()) continue;
    peaks.Add(step.number(), static_cast<double>(step.peak_bytes()) / (1 << 20));
  }
  if (!peaks.steps.empty()) report.series.push_back(std::move(peaks));
}

}  // namespace tbforge::profile
