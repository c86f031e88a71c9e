#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"
#include "profile/present/waits.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

constexpr size_t kHostsWithSeries = 8;

// Medians over the host's steps.
struct Pace {
  const Host* host = nullptr;
  int64_t steps = 0;
  double duration_us = 0;
  double compute_us = 0;
  double collective_us = 0;
  double input_us = 0;
  // The step and the pause before it but for collectives and barriers, in which hosts wait for each
  // other and so end their steps together.
  double own_us = 0;

  std::vector<double> waits_us;
  // Of the steps in which the others waited for it.
  int64_t late_steps = 0;
  Lateness lateness;
};

Pace PaceOf(const Host& host) {
  using Step = const pb::StepTimes&;
  Pace pace = {&host};
  const auto median = [&](int64_t (*ps)(Step)) {
    std::vector<double> values;
    for (Step step : host.profile->steps()) {
      if (host.Counts(step)) values.push_back(PsToUs(ps(step)));
    }
    pace.steps = std::ssize(values);
    return Median(std::move(values)).value_or(0);
  };
  pace.duration_us = median([](Step s) { return s.duration_ps(); });
  pace.compute_us = median([](Step s) { return s.compute_ps(); });
  pace.collective_us = median([](Step s) { return s.collective_ps(); });
  pace.input_us = median([](Step s) { return s.input_stall_ps(); });
  pace.own_us = median([](Step s) { return CostPs(s) - s.collective_ps() - s.barrier_ps(); });
  return pace;
}

// `paces` has an entry for each host, in their order.
void AddWaits(const Capture& capture, std::vector<Pace>& paces) {
  const auto pace_of = [&](const HostStep& member) -> Pace& {
    return paces[member.host - capture.hosts.data()];
  };
  for (const JointStep& step : capture.steps) {
    if (step.members.size() < 2) continue;
    const int64_t least_ps = LeastCollectivePs(step);
    for (const HostStep& member : step.members)
      pace_of(member).waits_us.push_back(PsToUs(WaitPs(*member.times, least_ps)));
    const Lateness lateness = LatenessOf(step);
    const HostStep& late = LateMember(step);
    if (lateness.waited_ps < std::max(kStragglerMarginUs * kPsPerUs,
                                      kLateShare * static_cast<double>(CostPs(*late.times))))
      continue;
    ++pace_of(late).late_steps;
    pace_of(late).lateness += lateness;
  }
}

struct LateReason {
  absl::string_view name;
  absl::string_view wording;
  absl::string_view advice;
};

const LateReason& LateReasonNamed(absl::string_view name) {
  static constexpr auto kReasons = std::to_array<LateReason>({
      {"input", "waiting for input",
       "Check that host's shard of the data and its path to the storage, and prefetch deeper."},
      {"python", "Python",
       "Its ops are not the cause. Check its input, its logging and checkpoints, and what else "
       "runs on that machine."},
      {"compute", "computing",
       "Check that its shard of the work is no larger, and whether its devices are throttled or "
       "shared."},
      {"device", "devices that take longer for the same FLOPs",
       "Check whether its devices are throttled, shared or faulty, or replace that machine."},
  });
  return *std::ranges::find(kReasons, name, &LateReason::name);
}

// Finds lateness that the medians hide, as it comes in few steps or from another host in each.
void FindOccasionalLateness(const Capture& capture, const std::vector<Pace>& paces,
                            Report& report) {
  Lateness all;
  int64_t late_steps = 0;
  for (const Pace& pace : paces) {
    all += pace.lateness;
    late_steps += pace.late_steps;
  }
  if (late_steps < 2 ||
      Percent(all.waited_ps, SumOverSteps(capture, PeriodPs)) < kOpportunityPercent)
    return;
  const Pace& worst = *std::ranges::max_element(
      paces, {}, [](const Pace& pace) { return pace.lateness.waited_ps; });
  const bool is_one_host = worst.lateness.waited_ps >= kOneHostShare * all.waited_ps;
  const Lateness& lateness = is_one_host ? worst.lateness : all;
  const LateReason& reason = LateReasonNamed(ReasonOf(lateness, *worst.host, capture));
  const auto late_hosts =
      std::ranges::count_if(paces, [](const Pace& pace) { return pace.late_steps > 0; });
  report.findings.push_back({
      .code = is_one_host ? "straggler" : "changing_straggler",
      .severity = Severity::kWarning,
      .message = absl::StrCat(
          is_one_host ? absl::StrCat("Host ", worst.host->name, " is late")
                      : absl::StrCat(Counted(late_hosts, "host"), " take turns at being late,"),
          " in ", is_one_host ? worst.late_steps : late_steps, " of ",
          Counted(std::ssize(capture.steps), "step"), ". The others wait ",
          HumanPs(lateness.waited_ps), " in all, mostly because of ", reason.wording, "."),
      .advice =
          std::string(is_one_host ? reason.advice
                                  : "No one machine is at fault. Even out the work of each step: "
                                    "balance the batches' lengths, prefetch deeper, and log or "
                                    "collect garbage in the same step on all hosts."),
      .subject = is_one_host ? worst.host->name : "",
      .evidence = {.table = "hosts", .sort_by = "late_steps"},
  });
}

struct Lag {
  const Pace* pace = nullptr;
  double us = 0;
  double others_us = 0;

  double gap_us() const { return us - others_us; }
  bool matters() const {
    return gap_us() >= kStragglerMarginUs && us >= others_us * kStragglerFactor;
  }
};

Lag LargestBy(const std::vector<Pace>& paces, double Pace::* measure) {
  const Pace& last = *std::ranges::max_element(paces, {}, measure);
  std::vector<double> others;
  for (const Pace& pace : paces) {
    if (&pace != &last) others.push_back(pace.*measure);
  }
  return {&last, last.*measure, Median(std::move(others)).value_or(last.*measure)};
}

// By compute time, unless a host loses clearly more outside its ops, to input or Python.
const Host* NameSlowest(const Capture& capture, const std::vector<Pace>& paces, Report& report) {
  const Lag by_compute = LargestBy(paces, &Pace::compute_us);
  const Lag by_own = LargestBy(paces, &Pace::own_us);
  const bool is_outside_ops = by_own.matters() && by_own.gap_us() > 2 * by_compute.gap_us();
  const Lag& lag = is_outside_ops ? by_own : by_compute;
  if (!lag.matters()) {
    FindOccasionalLateness(capture, paces, report);
  } else {
    const bool is_waited_for = lag.pace->late_steps > 0;
    const LateReason& reason =
        LateReasonNamed(is_waited_for    ? ReasonOf(lag.pace->lateness, *lag.pace->host, capture)
                        : is_outside_ops ? "python"
                                         : "compute");
    report.findings.push_back({
        .code = "straggler",
        .severity = Severity::kWarning,
        .message =
            absl::StrCat("Host ", lag.pace->host->name, " holds up the others: it ",
                         is_outside_ops ? "needs " : "computes for ", HumanMicros(lag.us),
                         is_outside_ops ? " a step outside collectives" : " a step", ", against ",
                         HumanMicros(lag.others_us), " on the others.",
                         is_waited_for ? absl::StrCat(" They wait for it in ", lag.pace->late_steps,
                                                      " of ", Counted(lag.pace->steps, "step"),
                                                      ", because of ", reason.wording, ".")
                                       : ""),
        .advice = std::string(reason.advice),
        .subject = lag.pace->host->name,
        .evidence = {"hosts", {{"host", lag.pace->host->name}}},
    });
  }
  return lag.pace->host;
}

// The spread and the slowest few, so that the number of tags does not grow with the hosts.
void AddSeries(const Capture& capture, const std::vector<Pace>& paces, Report& report) {
  Series fastest = {"hosts/fastest_step_ms"};
  Series median = {"hosts/median_step_ms"};
  Series slowest = {"hosts/slowest_step_ms"};
  for (const JointStep& step : capture.steps) {
    std::vector<double> ps;
    ps.reserve(step.members.size());
    for (const HostStep& member : step.members)
      ps.push_back(static_cast<double>(member.times->duration_ps()));
    fastest.Add(step.slowest->number(), std::ranges::min(ps) / 1e9);
    median.Add(step.slowest->number(), *Median(ps) / 1e9);
    slowest.Add(step.slowest->number(), std::ranges::max(ps) / 1e9);
  }
  report.series.insert(report.series.end(), {fastest, median, slowest});
  for (const Pace& pace : absl::MakeConstSpan(paces).subspan(0, kHostsWithSeries)) {
    Series duration = {absl::StrCat("hosts/step_ms/", pace.host->name)};
    Series compute = {absl::StrCat("hosts/compute_ms/", pace.host->name)};
    for (const pb::StepTimes& step : pace.host->profile->steps()) {
      if (!pace.host->Counts(step)) continue;
      duration.Add(step.number(), PsToMs(step.duration_ps()));
      compute.Add(step.number(), PsToMs(step.compute_ps()));
    }
    report.series.insert(report.series.end(), {duration, compute});
  }
  report.diagnostics.Note(absl::StrCat("hosts with no chart of their own, as only the ",
                                       kHostsWithSeries, " slowest get one"),
                          std::max<int64_t>(std::ssize(paces) - int64_t{kHostsWithSeries}, 0));
}

}  // namespace

void PresentHosts(const Capture& capture, Report& report) {
  std::vector<Pace> paces;
  std::vector<const Host*> without_steps;
  paces.reserve(capture.hosts.size());
  for (const Host& host : capture.hosts) {
    if (paces.emplace_back(PaceOf(host)).steps == 0) without_steps.push_back(&host);
  }
  AddWaits(capture, paces);
  std::erase_if(paces, [](const Pace& pace) { return pace.steps == 0; });
  const Host* slowest = paces.size() > 1 ? NameSlowest(capture, paces, report) : nullptr;
  std::ranges::stable_sort(paces, std::greater(), [&](const Pace& pace) {
    return std::pair(pace.host == slowest, pace.own_us);
  });
  if (paces.size() > 1) AddSeries(capture, paces, report);

  Table table({.name = "hosts",
               .title = "Hosts",
               .description =
                   "The median step of each host, slowest first. Hosts wait for each other "
                   "in collectives, so the slowest is the one that waits least.",
               .columns = {{"host"},
                           {"steps"},
                           {"duration_us", Unit::kMicros},
                           {"compute_us", Unit::kMicros},
                           {"collective_us", Unit::kMicros},
                           {"input_stall_us", Unit::kMicros},
                           {"is_slowest", Unit::kNone, true},
                           {"wait_us", Unit::kMicros},
                           {"late_steps"},
                           {"late_reason"}},
               .overview_rows = capture.hosts.size() > 1 ? kHostsWithSeries : 0,
               .keys = {"host"}});
  for (const Pace& pace : paces) {
    table.AddRow({pace.host->name, pace.steps, pace.duration_us, pace.compute_us,
                  pace.collective_us, pace.input_us,
                  slowest == nullptr ? Cell() : pace.host == slowest, Median(pace.waits_us),
                  pace.waits_us.empty() ? Cell() : pace.late_steps,
                  pace.late_steps > 0 ? ReasonOf(pace.lateness, *pace.host, capture) : Cell()});
  }
  for (const Host* host : without_steps)
    table.AddRow({host->name, 0, {}, {}, {}, {}, {}, {}, {}, {}});
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile
