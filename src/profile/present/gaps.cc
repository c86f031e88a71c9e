// What the profile lacks. These findings come first, since they qualify all the others.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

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

  if (capture.ops.empty()) {
    report.findings.push_back({
        .code = "no_ops",
        .message = "No op was recorded, so there are no op or scope times.",
        .advice = "Run some steps while the profiler is on and wait for their results before it "
                  "stops. Keep host_tracer_level at 2; older JAX records no ops on a CPU.",
    });
  }
}

void FindTruncation(const Capture& capture, Report& report) {
  std::vector<Finding> findings;
  for (const Host& host : capture.hosts) {
    const pb::HostProfile& profile = *host.profile;
    if (host.is_controller)
      report.diagnostics.Note("hosts with steps but no device or op, which count in no figure");
    if (profile.has_untraced_gpu() && profile.errors().empty() && !profile.is_truncated())
      report.diagnostics.Note("hosts with a GPU on which nothing was traced");
    const int64_t cut = std::ranges::count_if(profile.steps(), &pb::StepTimes::is_cut);
    if (!profile.is_truncated()) {
      report.diagnostics.Note(
          "steps left out of the figures, as the profile began or ended during their work", cut);
      continue;
    }
    const auto first = std::ranges::find_if(profile.steps(), &pb::StepTimes::is_cut);
    Finding finding = {.code = "truncated_profile",
                       .severity = Severity::kWarning,
                       .message = absl::StrCat(profile.has_untraced_gpu()
                                                   ? "The profiler traced nothing on the GPU"
                                                   : "The profiler lost events",
                                               capture.OnHost(host), "."),
                       .advice = profile.has_untraced_gpu()
                                     ? "Put CUDA's CUPTI library on the library path, allow access "
                                       "to the GPU's performance counters, and profile again."
                                     : "Its buffer holds only so many events. Profile fewer steps.",
                       .subject = host.name};
    if (cut > 0) {
      absl::StrAppend(&finding.message, " Of ", Counted(profile.steps_size(), "step"), ", ", cut,
                      cut == 1 ? " is" : " are", " incomplete from step ", first->number(),
                      " on, and count", cut == 1 ? "s" : "", " in no figure.");
      finding.step = first->number();
      finding.evidence = {"steps", {{"host", host.name}, {"step", absl::StrCat(first->number())}}};
    }
    findings.push_back(std::move(finding));
  }
  AddFindings(report, std::move(findings));
}

void FindUnattributedTime(const Capture& capture, Report& report) {
  std::optional<double> coverage;
  if (!capture.steps.empty() && capture.steps[0].slowest->has_uncovered_ps()) {
    const double compute_ps = SumOverSteps(capture, &pb::StepTimes::compute_ps);
    coverage =
        Percent(std::max(compute_ps - SumOverSteps(capture, &pb::StepTimes::uncovered_ps), 0.0),
                compute_ps);
  }
  AddFigure(report, "op_coverage_percent", "Compute time that ops account for", Unit::kPercent,
            coverage);

  double busy_us = 0;
  double unattributed_us = 0;
  bool has_graphs = false;
  for (const Host& host : capture.hosts) {
    has_graphs |= host.profile->has_graph_kernels();
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      busy_us += PsToUs(device.busy_ps());
      unattributed_us += PsToUs(device.unattributed_ps());
    }
  }
  const double missing_percent =
      std::max(100 - coverage.value_or(100), Percent(unattributed_us, busy_us).value_or(0));
  if (missing_percent <= kUnattributedPercent) return;

  const bool is_kernels = unattributed_us > 0;
  const bool is_pytorch = capture.framework == Framework::kPyTorch;
  report.findings.push_back(
      {.code = "unattributed_time",
       .severity = Severity::kWarning,
       .message = absl::StrCat(
           HumanPercent(missing_percent),
           " of the compute time belongs to no known op, so the layers are incomplete. ",
           is_pytorch
               ? "Kernels in CUDA graphs, and those launched before the profile began, name no op."
           : !is_kernels ? "XLA's thread pool worked on after the events of its ops had ended."
           : has_graphs  ? "Kernels in CUDA or HIP graphs do not name their ops, and the dump has "
                           "too little HLO to infer them."
                         : "Those kernels carry no name of an op."),
       .advice = is_pytorch ? "The kernels table has them by name. To get their ops, record "
                              "ProfilerActivity.CPU too, and turn CUDA graphs off for one profile."
                 : !is_kernels ? "Step times are not affected. Current JAX and TensorFlow mark "
                                 "where most such ops end, unless host_tracer_level is below 2."
                 : has_graphs  ? "Record with the HLO left in (enable_hlo_proto), or with "
                                 "`XLA_FLAGS=--xla_gpu_enable_command_buffer=`, which turns graphs "
                                 "off at some cost in speed."
                               : "The kernels table has them by name. Kernels get their op only if "
                                 "the framework launches them while its own tracer is on.",
       .evidence = {is_kernels ? "kernels" : "ops"}});
}

// The files of separate runs can be taken for one capture if they were written close in time.
void FindUnrelatedHosts(const Capture& capture, Report& report) {
  const auto alone = std::ranges::count_if(
      capture.measured.hosts(),
      [](const pb::HostProfile& host) { return host.is_alone() && host.folder().empty(); });
  if (capture.hosts.size() < 2 || alone == 0) return;
  report.findings.push_back(
      {.code = "unrelated_hosts",
       .severity = Severity::kWarning,
       .message =
           absl::StrCat("These ", capture.hosts.size(),
                        " profiles were written at about one time and are shown as one job, but ",
                        alone, " of them name no rank."),
       .advice = "If they are separate runs, give each a folder of its own, or name one file."});
}

void CompareWithJobSize(const Capture& capture, Report& report) {
  int64_t processes = 0;
  for (const Host& host : capture.hosts)
    processes = std::max(processes, host.profile->job_process_count());
  if (processes == 0 || processes == std::ssize(capture.hosts)) return;
  const std::string sizes = absl::StrCat("The job has ", Counted(processes, "rank"),
                                         ", and this capture has ", capture.hosts.size(), ".");
  if (processes < std::ssize(capture.hosts)) {
    report.findings.push_back(
        {.code = "unrelated_hosts",
         .severity = Severity::kWarning,
         .message = sizes + " So it mixes several jobs, and its figures hold for none of them.",
         .advice = "Give each job a folder of its own."});
  } else {
    report.findings.push_back(
        {.code = "missing_hosts",
         .message = sizes + " Its collectives include any wait for the others, and a straggler "
                            "among those cannot be seen.",
         .advice = "Profile every rank, into one folder."});
  }
}

void FindMissingHosts(const Capture& capture, Report& report) {
  int64_t job_devices = 0;
  int64_t devices = 0;
  for (const Host& host : capture.hosts) {
    job_devices = std::max(job_devices, host.profile->job_device_count());
    devices += std::max<int64_t>(
        std::ranges::count(host.profile->devices(), false, &pb::DeviceTimes::is_helper_core),
        host.is_controller ? 0 : 1);
  }
  if (job_devices <= devices || SumOverSteps(capture, &pb::StepTimes::collective_ps) == 0) return;
  report.findings.push_back(
      {.code = "missing_hosts",
       .message = absl::StrCat("The job's collectives span ", Counted(job_devices, "device"),
                               ", and this capture has ", devices,
                               ". A straggler among the others cannot be seen."),
       .advice = "Profile every process. Those that share a logdir and a host name overwrite each "
                 "other's dump, so give each its own logdir and read them with `--join`."});
}

}  // namespace

void PresentGaps(const Capture& capture, Report& report) {
  FindTruncation(capture, report);
  PresentProfilerMessages(capture, report);
  FindUnattributedTime(capture, report);
  FindMissingHosts(capture, report);
  CompareWithJobSize(capture, report);
  FindUnrelatedHosts(capture, report);
}

}  // namespace tbforge::profile
