#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"

namespace tbforge::profile {
namespace {

absl::string_view NameOf(pb::HostProfile::StepOrigin origin) {
  if (origin == pb::HostProfile::MARKER) return "marker";
  return origin == pb::HostProfile::DEVICE ? "device" : "inferred";
}

Cell MicrosIf(bool is_known, int64_t ps) { return is_known ? Cell(PsToUs(ps)) : Cell(); }

// For each host's step, how much less it waited in collectives and barriers than the host that
// waited most.
absl::flat_hash_map<const pb::StepTimes*, int64_t> LatenessByStep(const Capture& capture) {
  const auto wait_ps = [](const HostStep& step) {
    return step.times->collective_ps() + step.times->barrier_ps();
  };
  absl::flat_hash_map<const pb::StepTimes*, int64_t> late_ps;
  for (const JointStep& step : capture.steps) {
    if (step.members.size() < 2) continue;
    const int64_t most_ps = wait_ps(std::ranges::max(step.members, {}, wait_ps));
    for (const HostStep& member : step.members) {
      if (most_ps > 0) late_ps[member.times] = most_ps - wait_ps(member);
    }
  }
  return late_ps;
}

Table StepsTable(const Capture& capture) {
  TableHeading heading = {
      .name = "steps",
      .title = "Steps",
      .description =
          "Each step of each host. The duration is the sum of the seven parts that "
          "follow it; the period runs from its start to the next step's.",
      .columns = {{"host"},
                  {"step", Unit::kIdentifier},
                  {"origin"},
                  {"period_us", Unit::kMicros},
                  {"duration_us", Unit::kMicros}},
      .keys = {"host", "step"}};
  for (const StepPartKind& part : kStepParts) {
    heading.columns.push_back({absl::StrCat(part.name, "_us"), Unit::kMicros});
  }
  heading.columns.insert(heading.columns.end(), {{"name", Unit::kNone, true},
                                                 {"gap_us", Unit::kMicros, true},
                                                 {"host_us", Unit::kMicros, true},
                                                 {"device_busy_us", Unit::kMicros, true},
                                                 {"input_stall_us", Unit::kMicros, true},
                                                 {"peak_bytes", Unit::kBytes, true},
                                                 {"is_complete", Unit::kNone, true},
                                                 {"wall_us", Unit::kMicros, true},
                                                 {"late_us", Unit::kMicros, true}});
  const auto late_ps = LatenessByStep(capture);
  Table table(std::move(heading));
  std::vector<Cell> row;
  for (const Host& host : capture.hosts) {
    for (const pb::StepTimes& step : host.profile->steps()) {
      row = {host.name, step.number(), NameOf(host.profile->step_origin()),
             MicrosIf(step.has_period_ps(), step.period_ps()), PsToUs(step.duration_ps())};
      for (const StepPartKind& part : kStepParts) row.emplace_back(PsToUs(part.ps(step)));
      row.insert(row.end(), {step.name(), MicrosIf(&step != &host.profile->steps(0), step.gap_ps()),
                             MicrosIf(step.has_host_ps(), step.host_ps()),
                             MicrosIf(step.has_device_busy_ps(), step.device_busy_ps()),
                             PsToUs(step.input_stall_ps()),
                             step.has_peak_bytes() ? Cell(step.peak_bytes()) : Cell(),
                             !step.is_cut(), PsToUs(PeriodPs(step)),
                             late_ps.contains(&step) ? Cell(PsToUs(late_ps.at(&step))) : Cell()});
      table.AddRow(row);
    }
  }
  return table;
}

Table BreakdownTable(const Capture& capture) {
  Table table({.name = "step_breakdown",
               .title = "Where a step's time goes",
               .description = "The mean step and the pause before it, with each instant counted "
                              "once: work that runs hidden "
                              "behind computing costs nothing and is not shown.",
               .columns = {{"activity"}, {"mean_us", Unit::kMicros}, {"percent", Unit::kPercent}},
               .overview_rows = kStepCosts.size(),
               .keys = {"activity"}});
  std::vector<std::pair<double, absl::string_view>> sums;
  double total_us = 0;
  for (const StepPartKind& part : kStepCosts) {
    double sum_us = 0;
    for (const JointStep& step : capture.steps) sum_us += PsToUs(part.ps(*step.slowest));
    if (sum_us > 0) sums.emplace_back(sum_us, part.label);
    total_us += sum_us;
  }
  std::ranges::sort(sums, std::greater());
  for (const auto& [sum_us, label] : sums) {
    table.AddRow(
        {label, sum_us / static_cast<double>(capture.steps.size()), Percent(sum_us, total_us)});
  }
  return table;
}

void AddSeries(const Capture& capture, Report& report) {
  Series duration = {"step_time/duration_ms"};
  Series period = {"step_time/period_ms"};
  Series busy = {"step_time/device_busy_ms"};
  std::vector<double> durations_ms;
  std::vector<double> periods_us;
  std::vector<double> busy_us;
  for (const JointStep& joint : capture.steps) {
    const pb::StepTimes& step = *joint.slowest;
    duration.Add(step.number(), durations_ms.emplace_back(PsToMs(step.duration_ps())));
    if (step.has_period_ps()) {
      period.Add(step.number(), periods_us.emplace_back(PsToUs(step.period_ps())) / 1000);
    }
    if (step.has_device_busy_ps()) {
      busy.Add(step.number(), busy_us.emplace_back(PsToUs(step.device_busy_ps())) / 1000);
    }
  }
  for (Series* series : {&duration, &period, &busy}) {
    if (!series->steps.empty()) report.series.push_back(std::move(*series));
  }
  for (const StepPartKind& part : kStepParts) {
    Series series = {absl::StrCat("step_breakdown/", part.name, "_ms")};
    for (const JointStep& step : capture.steps) {
      series.Add(step.slowest->number(), PsToMs(part.ps(*step.slowest)));
    }
    // Flat lines at zero would only hide the charts that matter.
    if (std::ranges::max(series.values) > 0) report.series.push_back(std::move(series));
  }
  report.histograms.push_back(
      {"step_time/distribution_ms", capture.first_step(), MakeBuckets(durations_ms)});

  AddFigure(report, "step_time_us", "Step time (median)", Unit::kMicros, capture.median_step_us,
            "duration_us");
  AddFigure(report, "step_period_us", "From one step's start to the next (median)", Unit::kMicros,
            Median(std::move(periods_us)), "period_us");
  AddFigure(report, "device_time_us", "Device busy per step (median)", Unit::kMicros,
            Median(std::move(busy_us)), "device_busy_us");
}

// The share of the wall time, over all hosts, in which no device of the host worked.
std::optional<double> StallPercent(const Capture& capture) {
  double stall_us = 0;
  double wall_us = 0;
  for (const Host& host : capture.hosts) {
    for (const pb::StepTimes& step : host.profile->steps()) {
      if (!host.Counts(step) || !step.has_stall_ps()) continue;
      stall_us += PsToUs(step.stall_ps());
      wall_us += PsToUs(PeriodPs(step));
    }
  }
  return Percent(stall_us, wall_us);
}

// Markers that follow each other closely, while their numbers rise by more than one, each cover
// several batches. With pauses between them, only some batches were marked.
std::optional<double> BatchesPerStep(const Capture& capture) {
  if (capture.steps.size() < 2 || capture.step_origin != pb::HostProfile::MARKER)
    return std::nullopt;
  std::vector<double> strides;
  for (size_t i = 1; i < capture.steps.size(); ++i)
    strides.push_back(static_cast<double>(capture.steps[i].slowest->number()) -
                      static_cast<double>(capture.steps[i - 1].slowest->number()));
  const double stride = *Median(strides);
  const bool is_regular = 4 * std::ranges::count(strides, stride) >= 3 * std::ssize(strides);
  const bool has_pauses =
      2 * MedianOverSteps(capture, &pb::StepTimes::gap_ps) > *capture.median_step_us * 1e6;
  return stride > 1 && is_regular && !has_pauses ? std::optional(stride) : std::nullopt;
}

// With more steps than there is room for bars, a bar is the longest of the steps that it stands
// for.
StackedChart BreakdownChart(const Capture& capture) {
  constexpr size_t kMaxBars = 200;
  const size_t per_bar = (capture.steps.size() + kMaxBars - 1) / kMaxBars;
  StackedChart chart = {
      .tag = "step_breakdown/by_step",
      .title =
          absl::StrCat("Where each step's time goes",
                       per_bar > 1 ? absl::StrCat(" (the longest of every ", per_bar, ")") : ""),
      .x_label = capture.step_origin == pb::HostProfile::INFERRED ? "inferred step" : "step",
      .y_unit = Unit::kMicros};
  for (const StepPartKind& part : kStepCosts) chart.layers.push_back({std::string(part.label)});
  for (size_t first = 0; first < capture.steps.size(); first += per_bar) {
    const auto group = absl::MakeConstSpan(capture.steps).subspan(first, per_bar);
    const pb::StepTimes& step = *std::ranges::max_element(group, {}, [](const JointStep& joint) {
                                   return CostPs(*joint.slowest);
                                 })->slowest;
    chart.x.push_back(static_cast<double>(step.number()));
    for (size_t i = 0; i < kStepCosts.size(); ++i) {
      chart.layers[i].values.push_back(static_cast<float>(PsToUs(kStepCosts[i].ps(step))));
    }
  }
  return chart;
}

}  // namespace

MeasuredSteps DescribeSteps(const Capture& capture) {
  MeasuredSteps steps = {std::string(capture.main_step_name())};
  absl::flat_hash_map<const pb::StepTimes*, size_t> slowest;
  for (const JointStep& step : capture.steps) slowest.emplace(step.slowest, slowest.size());
  steps.rows.resize(slowest.size());
  steps.divisor = capture.summed_steps;
  size_t row = 0;
  for (const Host& host : capture.hosts) {
    for (const pb::StepTimes& step : host.profile->steps()) {
      if (const auto found = slowest.find(&step); found != slowest.end())
        steps.rows[found->second] = row;
      ++row;
    }
  }
  return steps;
}

void PresentSteps(const Capture& capture, Report& report) {
  report.tables.push_back(BreakdownTable(capture));
  report.tables.push_back(StepsTable(capture));
  if (capture.steps.empty()) return;
  AddSeries(capture, report);
  AddFigure(report, "mean_step_period_us", "Wall time per step (mean)", Unit::kMicros,
            capture.mean_period_us, "wall_us");
  AddFigure(report, "stall_percent", "Time in which no device worked", Unit::kPercent,
            StallPercent(capture));
  AddFigure(report, "batches_per_step", "Batches under one marker", Unit::kNone,
            BatchesPerStep(capture));
  report.charts.push_back(BreakdownChart(capture));
}

}  // namespace tbforge::profile
