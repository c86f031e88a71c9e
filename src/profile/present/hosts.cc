#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"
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
const Host* NameSlowest(const std::vector<Pace>& paces, Report& report) {
  const Lag by_compute = LargestBy(paces, &Pace::compute_us);
  const Lag by_own = LargestBy(paces, &Pace::own_us);
  const bool is_outside_ops = by_own.matters() && by_own.gap_us() > 2 * by_compute.gap_us();
  const Lag& lag = is_outside_ops ? by_own : by_compute;
  if (lag.matters()) {
    report.findings.push_back({
        .code = "straggler",
        .severity = Severity::kWarning,
        .message = absl::StrCat("Host ", lag.pace->host->name, " holds up the others: it ",
                                is_outside_ops ? "needs " : "computes for ", HumanMicros(lag.us),
                                is_outside_ops ? " a step outside collectives" : " a step",
                                ", against ", HumanMicros(lag.others_us), " on the others."),
        .advice = is_outside_ops ? "Its ops are not the cause. Check its input, its logging and "
                                   "checkpoints, and what else runs on that machine."
                                 : "Check that its shard of the work is no larger, and whether its "
                                   "devices are throttled or shared.",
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
    const std::vector<double> ps(step.durations_ps.begin(), step.durations_ps.end());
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
  for (const Host& host : capture.hosts) {
    paces.push_back(PaceOf(host));
    if (paces.back().steps > 0) continue;
    paces.pop_back();
    without_steps.push_back(&host);
  }
  const Host* slowest = paces.size() > 1 ? NameSlowest(paces, report) : nullptr;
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
                           {"is_slowest", Unit::kNone, true}},
               .overview_rows = capture.hosts.size() > 1 ? kHostsWithSeries : 0,
               .keys = {"host"}});
  for (const Pace& pace : paces) {
    table.AddRow({pace.host->name, pace.steps, pace.duration_us, pace.compute_us,
                  pace.collective_us, pace.input_us,
                  slowest == nullptr ? Cell() : pace.host == slowest});
  }
  for (const Host* host : without_steps) table.AddRow({host->name, 0, {}, {}, {}, {}, {}});
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile
