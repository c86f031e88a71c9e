#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/diagnostics.h"
#include "base/units.h"
#include "base/worker_pool.h"
#include "capture/capture.h"
#include "capture/replay/replay.h"
#include "model/clock.h"
#include "profile/views.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"
#include "report/table.h"
#include "report/topics.h"
#include "rules/doubts.h"
#include "rules/facts.h"

namespace tbforge::profile {
namespace {

std::string DescribeDevices(const Capture& capture) {
  for (const Host& host : capture.hosts) {
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      if (IsWorkingDevice(device))
        return absl::StrCat(" with ", Counted(capture.device_count,
                                              absl::StartsWith(device.name(), "TPU") ? "TPU core"
                                              : capture.has_accelerators ? "GPU"
                                                                         : "virtual CPU device"));
    }
  }
  return std::ranges::any_of(capture.measured.hosts(), &pb::HostProfile::has_untraced_gpu)
             ? ", whose accelerator was not traced"
             : ", no accelerator";
}

std::string Subtitle(const Capture& capture) {
  const auto count = std::ssize(capture.steps);
  const bool has_cut_steps =
      std::ranges::any_of(capture.hosts, [](const Host& host) { return host.ledger.size() > 0; });
  std::string text = count > 0       ? Counted(count, "step")
                     : has_cut_steps ? "No whole step"
                                     : "No steps";
  if (capture.step_origin == pb::HostProfile::INFERRED)
    absl::StrAppend(&text, " inferred from ", capture.main_step_name());
  if (capture.step_origin == pb::HostProfile::MARKER)
    absl::StrAppend(
        &text, " (", capture.first_step(),
        count > 1 ? absl::StrCat(" to ", capture[capture.steps.back().lead].number()) : "", ")");
  return absl::StrCat(text, " on ", Counted(std::ssize(capture.hosts), "host"),
                      DescribeDevices(capture));
}

void NoteGaps(const Capture& capture, Diagnostics& diagnostics) {
  for (const Host& host : capture.hosts) {
    const pb::HostProfile& profile = *host.profile;
    if (host.is_controller)
      diagnostics.Note("hosts that only hand work to the others, which count in no figure");
    if (profile.has_untraced_gpu() && profile.errors().empty() && !profile.is_truncated())
      diagnostics.Note("hosts with a GPU on which nothing was traced");
    if (!profile.is_truncated())
      diagnostics.Note(
          "steps left out of the figures, as the profile began or ended during their work",
          std::ranges::count(profile.steps().role(), pb::StepColumns::INCOMPLETE));
    if (profile.event_count() == 0 && capture.hosts.size() > 1)
      diagnostics.Note("hosts whose dump holds no event; its writer may have been killed");
    for (const std::string& warning : profile.warnings())
      diagnostics.Note(absl::StrCat("the profiler warned: ", warning));
  }
}

// Where `record` has timed steps by the clock, it is that time which the user knows.
std::string MeanStep(const Facts& facts) {
  const Capture& capture = facts.capture;
  const double traced_ps = capture.steady_step_ps;
  const double timed_ps = capture.unprofiled_step_ps.value_or(traced_ps);
  if (!DiffersFromClock(traced_ps, timed_ps)) return HumanPs(traced_ps) + " on average";
  if (facts.AreStepsUntypical())
    return absl::StrCat(HumanPs(traced_ps), " on average (", HumanPs(timed_ps), " earlier)");
  return absl::StrCat(HumanPs(timed_ps), " on average (", HumanPs(traced_ps), " while traced)");
}

// The answer in a few sentences, for those who read no further.
std::string Headline(const Report& report, const std::string& mean_step, const std::string& verdict,
                     const std::string& costliest_scope) {
  std::vector<std::string> sentences;
  if (const Table& parts = *report.FindTable("step_breakdown"); parts.size() > 0) {
    const std::optional<double> one_off_us = report.FindFigure("one_off_us");
    sentences.push_back(absl::StrCat(
        "A step takes ", mean_step,
        one_off_us ? absl::StrCat(", apart from ", HumanMicros(*one_off_us), " that are spent once")
                   : "",
        "; ", HumanPercent(parts.At(0, "percent").number().value_or(0)), " of the time is spent ",
        parts.At(0, "activity").text()));
  }
  if (!verdict.empty()) sentences.push_back(verdict);
  if (!costliest_scope.empty() &&
      std::ranges::count(report.findings, "unattributed_time", &Finding::code) == 0)
    sentences.push_back("The costliest scope is " + costliest_scope);
  return absl::StrJoin(sentences, ". ");
}

}  // namespace

void Present(const SharedCapture& shared, WorkerPool& pool, Report& report) {
  const Capture& capture = *shared;
  report.subtitle = Subtitle(capture);
  report.trend_step = capture.first_step();
  report.steps = DescribeSteps(capture);
  for (const Host& host : capture.hosts) {
    const double start = static_cast<double>(host.profile->start_unix_ns()) / 1e9;
    if (start > 0 && (report.wall_time == 0 || start < report.wall_time)) report.wall_time = start;
    report.end_time =
        std::max(report.end_time, static_cast<double>(host.profile->stop_unix_ns()) / 1e9);
  }
  NoteGaps(capture, report.diagnostics);

  std::string mean_step;
  std::string verdict;
  Report judged;
  const Topic time = [&](Report& part) {
    const Facts facts(capture);
    mean_step = MeanStep(facts);
    PresentSteps(shared, part);
    PresentStepCharts(capture, part);
    verdict = PresentVerdict(facts, part);
    PresentLedger(shared, part);
    const std::vector<PathPiece> path =
        facts.replay.holds() ? facts.replay.CriticalPath() : std::vector<PathPiece>();
    PresentCriticalPath(capture, path, part);
    PresentTimeline(capture, path, report);
    PresentHostTime(facts, part);
    PresentInputPipeline(facts, part);
    PresentHosts(facts, part);
    PresentThroughput(capture, part);
    PresentFunctions(facts, judged);
    PresentCompilations(capture, judged);
    PresentDevices(capture, judged);
    PresentCollectives(facts, judged);
  };
  Report details;
  std::string costliest_scope;
  AddTopics({time, [&](Report& part) { costliest_scope = PresentScopes(shared, part); },
             [&](Report& part) { PresentCodeLines(capture, part); },
             [&](Report& part) { PresentOps(shared, part); },
             [&](Report& /*part*/) {
               PresentKernels(shared, details);
               PresentPrograms(capture, details);
             }},
            pool, report);
  PresentOpTypes(shared, report);
  report.Append(std::move(judged));
  report.Append(std::move(details));
  AddFigure(report, "op_coverage_percent", "Compute time that ops account for", Unit::kPercent,
            OpCoveragePercent(capture));
  std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
  report.headline = Headline(report, mean_step, verdict, costliest_scope);
}

}  // namespace tbforge::profile
