#include "profile/present/present.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "profile/thresholds.h"
#include "report/topics.h"

namespace tbforge::profile {
namespace {

std::string Subtitle(const Capture& capture) {
  const auto count = std::ssize(capture.steps);
  std::string text =
      count == 0 ? "No steps"
      : capture.step_origin == pb::HostProfile::INFERRED
          ? absl::StrCat(Counted(count, "step"), " inferred from ", capture.main_step_name())
          : Counted(count, "step");
  if (capture.step_origin == pb::HostProfile::MARKER) {
    absl::StrAppend(&text, " (", capture.first_step());
    if (count > 1) absl::StrAppend(&text, " to ", capture.steps.back().slowest->number());
    absl::StrAppend(&text, ")");
  }
  absl::StrAppend(&text, " on ", Counted(std::ssize(capture.hosts), "host"));
  for (const Host& host : capture.hosts) {
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      if (device.compute_ps() == 0) continue;
      const bool is_tpu = absl::StartsWith(device.name(), "TPU");
      return absl::StrCat(text, " with ",
                          Counted(capture.device_count, is_tpu ? "TPU core" : "GPU"));
    }
  }
  return absl::StrCat(text, ", no accelerator");
}

// The answer in one line, for those who read no further.
std::string Headline(const Capture& capture, const Report& report) {
  std::string headline;
  if (const Table& parts = *report.FindTable("step_breakdown"); parts.size() > 0) {
    absl::StrAppend(&headline, "A step takes ", HumanMicros(*capture.median_step_us), "; ",
                    HumanPercent(parts.At(0, "percent").number().value_or(0)),
                    " of the time is spent ", parts.At(0, "activity").text());
  }

  if (const Table& scopes = *report.FindTable("scopes");
      scopes.size() > 0 && scopes.At(0, "percent").number() >= kHeadlineScopePercent) {
    absl::StrAppend(&headline, headline.empty() ? "" : ". ", "The costliest scope is ",
                    scopes.At(0, "scope").text());
  }
  return headline;
}

void PresentProfilerMessages(const Capture& capture, Report& report) {
  std::map<absl::string_view, std::vector<const Host*>> hosts_by_error;
  for (const Host& host : capture.hosts) {
    if (host.profile->event_count() == 0 && capture.hosts.size() > 1) {
      report.diagnostics.Note("hosts whose dump holds no event; its writer may have been killed");
    }
    for (const std::string& error : host.profile->errors()) hosts_by_error[error].push_back(&host);
    for (const std::string& warning : host.profile->warnings()) {
      report.diagnostics.Note(absl::StrCat("the profiler warned: ", warning));
    }
  }
  std::vector<Finding> findings;
  findings.reserve(hosts_by_error.size());
  for (const auto& [error, hosts] : hosts_by_error) {
    findings.push_back({
        .code = "profiler_error",
        .severity = Severity::kWarning,
        .message = absl::StrCat("The profiler reported an error",
                                hosts.size() == 1 ? capture.OnHost(*hosts[0])
                                                  : " on " + Counted(std::ssize(hosts), "host"),
                                ", so this profile may lack events: ", error),
        .advice = absl::StrContains(absl::AsciiStrToLower(error), "cupti")
                      ? "Put CUDA's CUPTI library on the library path, allow access to the GPU's "
                        "performance counters, and profile again."
                      : "Mend the cause and profile again.",
        .subject = hosts[0]->name,
    });
  }
  AddFindings(report, std::move(findings));

  if (capture.measured.ops().empty()) {
    report.findings.push_back({
        .code = "no_ops",
        .message = "No op was recorded, so there are no op or scope times.",
        .advice = "Run some steps while the profiler is on and wait for their results before it "
                  "stops. Keep host_tracer_level at 2; older JAX records no ops on a CPU.",
    });
  }
}

}  // namespace

void Present(const pb::ProfilePartial& measured, const Options& options, WorkerPool& pool,
             Report& report) {
  const Capture capture(measured);
  report.subtitle = Subtitle(capture);
  report.trend_step = capture.first_step();
  report.steps = DescribeSteps(capture);
  for (const Host& host : capture.hosts) {
    const double start = static_cast<double>(host.profile->start_unix_ns()) / 1e9;
    if (start > 0 && (report.wall_time == 0 || start < report.wall_time)) report.wall_time = start;
  }

  const auto topic = [&](void (*present)(const Capture&, Report&)) -> Topic {
    return [present, &capture](Report& part) { present(capture, part); };
  };
  const std::vector<OpRow> ops = MakeOpRows(capture, pool);
  const Topic pace = [&](Report& part) {
    PresentSteps(capture, part);
    PresentThroughput(capture, options, part);
  };
  AddTopics({topic(PresentProfilerMessages), pace, topic(PresentInputPipeline), topic(PresentHosts),
             [&](Report& part) { PresentScopes(capture, ops, part); },
             [&](Report& part) { PresentOps(capture, ops, part); },
             [&](Report& part) { PresentOpTypes(capture, ops, part); }, topic(PresentFunctions),
             topic(PresentCompilations), topic(PresentDevices), topic(PresentKernels),
             topic(PresentMemory), topic(PresentStepFindings)},
            pool, report);
  report.headline = Headline(capture, report);
  std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
}

}  // namespace tbforge::profile
