// What the profile lacks or distorts. These findings come first, since they qualify all the others.

#include "rules/doubts.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/ledger.h"
#include "capture/replay/replay.h"
#include "frameworks/framework.h"
#include "model/cause.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"
#include "rules/claim.h"
#include "rules/facts.h"

namespace tbforge::profile {
namespace {

constexpr absl::string_view kCuptiAdvice =
    "Put CUDA's CUPTI library on the library path, allow access to the GPU's performance counters, "
    "and profile again.";

std::vector<Claim> FindTruncation(const Facts& facts) {
  std::vector<Claim> claims;
  for (const Host& host : facts.capture.hosts) {
    const pb::HostProfile& profile = *host.profile;
    if (!profile.is_truncated()) continue;
    const bool is_untraced = profile.has_untraced_gpu();
    Finding finding = {
        .severity = Severity::kWarning,
        .message = absl::StrCat(is_untraced ? "The profiler traced nothing on the accelerator"
                                            : "The profiler lost events",
                                facts.capture.OnHost(host), "."),
        .subject = host.name};
    if (profile.unanswered_launches() > 0)
      absl::StrAppend(&finding.message, " The work of ",
                      HumanInteger(profile.unanswered_launches()), " of its launches is missing.");
    const auto& roles = profile.steps().role();
    if (const int64_t cut = std::ranges::count(roles, pb::StepColumns::INCOMPLETE); cut > 0) {
      finding.step =
          host.ledger[std::ranges::find(roles, pb::StepColumns::INCOMPLETE) - roles.begin()]
              .number();
      finding.evidence = {"steps", {{"host", host.name}, {"step", absl::StrCat(*finding.step)}}};
      absl::StrAppend(&finding.message, " Of ", Counted(roles.size(), "step"), ", ", cut,
                      cut == 1 ? " is" : " are", " incomplete from step ", *finding.step,
                      " on, and count", cut == 1 ? "s" : "", " in no figure.");
    }
    claims.push_back({std::move(finding), is_untraced ? "untraced" : ""});
  }
  return claims;
}

std::vector<Claim> FindProfilerErrors(const Facts& facts) {
  std::map<absl::string_view, std::vector<const Host*>> hosts_by_error;
  for (const Host& host : facts.capture.hosts) {
    for (const std::string& error : host.profile->errors()) hosts_by_error[error].push_back(&host);
  }
  std::vector<Claim> claims;
  claims.reserve(hosts_by_error.size());
  for (const auto& [error, hosts] : hosts_by_error) {
    claims.push_back(
        {{.severity = Severity::kWarning,
          .message = absl::StrCat("The profiler reported an error",
                                  hosts.size() == 1 ? facts.capture.OnHost(*hosts[0])
                                                    : " on " + Counted(std::ssize(hosts), "host"),
                                  ", so this profile may lack events: ", error),
          .subject = hosts[0]->name},
         absl::StrContains(absl::AsciiStrToLower(error), "cupti") ? "CUPTI" : ""});
  }
  return claims;
}

std::vector<Claim> FindNoOps(const Facts& facts) {
  if (facts.capture.ops.size() > 0) return {};
  return {{{.message = "No op was recorded, so there are no op or scope times."}}};
}

// Beyond this, the largest layer may be one that the table lacks.
constexpr double kUnattributedPercent = 10;

std::vector<Claim> FindUnattributedTime(const Facts& facts) {
  const Capture& capture = facts.capture;
  double busy_ps = 0;
  double unattributed_ps = 0;
  bool has_graphs = false;
  for (const Host& host : capture.hosts) {
    has_graphs |= host.profile->has_graph_kernels();
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      busy_ps += static_cast<double>(device.busy_ps());
      unattributed_ps += static_cast<double>(device.unattributed_ps());
    }
  }
  const double percent = std::max(100 - OpCoveragePercent(capture).value_or(100),
                                  Percent(unattributed_ps, busy_ps).value_or(0));
  if (percent <= kUnattributedPercent) return {};

  using Reason = std::pair<absl::string_view, absl::string_view>;
  const auto [key, reason] =
      unattributed_ps == 0
          ? Reason("pool", "XLA's thread pool worked on after the events of its ops had ended.")
      : !has_graphs ? Reason("", "Those kernels carry no name of an op.")
      : TraitsOf(capture.framework).calls_each_op
          ? Reason("graphs", "Kernels in CUDA graphs name no op.")
          : Reason("XLA's graphs",
                   "Kernels in CUDA or HIP graphs do not name their ops, and the dump has "
                   "too little HLO to infer them.");
  return {
      {{.severity = Severity::kWarning,
        .message = absl::StrCat(
            HumanPercent(percent),
            " of the compute time belongs to no known op, so the layers are incomplete. ", reason),
        .evidence = {unattributed_ps > 0 ? "kernels" : "ops"}},
       key}};
}

std::string RankCounts(const Facts& facts) {
  return absl::StrCat("The job has ", Counted(facts.job_ranks, "rank"), ", and this capture has ",
                      facts.capture.hosts.size(), ".");
}

std::vector<Claim> FindMissingHosts(const Facts& facts) {
  if (!facts.lacks_hosts) return {};
  if (facts.job_ranks > std::ssize(facts.capture.hosts))
    return {{{.message = RankCounts(facts) + " Its collectives include any wait for the others, "
                                             "and a straggler among those cannot be seen."},
             "ranks"}};
  return {
      {{.message = absl::StrCat("The job's collectives span ", Counted(facts.job_devices, "device"),
                                ", and this capture has ", facts.devices,
                                ". A straggler among the others cannot be seen.")}}};
}

// The files of separate runs can be taken for one capture if they were written close in time.
std::vector<Claim> FindUnrelatedHosts(const Facts& facts) {
  const std::vector<Host>& hosts = facts.capture.hosts;
  const auto workers = std::ranges::count(hosts, false, &Host::is_controller);
  const auto alone = std::ranges::count_if(hosts, [](const Host& host) {
    return !host.is_controller && host.profile->is_alone() && host.profile->folder().empty();
  });
  std::vector<Claim> claims;
  if (facts.job_ranks > 0 && facts.job_ranks < workers)
    claims.push_back(
        {{.severity = Severity::kWarning,
          .message = RankCounts(facts) +
                     " So it mixes several jobs, and its figures hold for none of them."},
         "jobs"});
  if (workers > 1 && alone > 0)
    claims.push_back(
        {{.severity = Severity::kWarning,
          .message = absl::StrCat(
              "These ", hosts.size(),
              " profiles were written at about one time and are shown as one job, but ", alone,
              " of them name no rank.")}});
  return claims;
}

// From here on, two profiles of one job differ by more than a gate's usual tolerance.
constexpr double kProfilerOverheadPercent = 10;

// Where `record` has timed steps without the profiler, nothing is estimated.
constexpr double kMeasuredOverheadPercent = 5;

std::vector<Claim> FindMeasuredOverhead(double step_ps, double unprofiled_ps) {
  const double added_ps = step_ps - unprofiled_ps;
  if (added_ps < kWorthFixingPs || Percent(added_ps, unprofiled_ps) < kMeasuredOverheadPercent)
    return {};
  return {{{.message = absl::StrCat("A usual traced step takes ", HumanPs(step_ps),
                                    ", and earlier ones took ", HumanPs(unprofiled_ps),
                                    " without a profiler."),
            .evidence = {"steps"}},
           "record"}};
}

std::vector<Claim> FindUntypicalSteps(const Facts& facts) {
  const Capture& capture = facts.capture;
  if (!facts.AreStepsUntypical()) return {};
  return {{{.severity = Severity::kWarning,
            .message = absl::StrCat(
                "The traced steps take ", HumanPs(capture.steady_step_ps),
                " on average, and earlier ones took ", HumanPs(*capture.unprofiled_step_ps),
                ". Tracing does not explain that: the pace has changed, or something comes too "
                "seldom for this profile to show its share."),
            .evidence = {"steps"}}}};
}

std::vector<Claim> FindProfilerOverhead(const Facts& facts) {
  const double step_ps = facts.capture.steady_step_ps;
  if (facts.has_pace_changed) return {};
  if (facts.capture.unprofiled_step_ps)
    return FindMeasuredOverhead(std::min(step_ps, facts.capture.MedianPs(kAllCauses)),
                                *facts.capture.unprofiled_step_ps);
  const double added_ps = step_ps - facts.step_ps;
  if (added_ps < kWorthFixingPs || Percent(added_ps, step_ps) < kProfilerOverheadPercent) return {};
  return {
      {{.message = absl::StrCat("The profiler itself takes an estimated ", HumanPs(added_ps),
                                " of a ", HumanPs(step_ps), " step. No saving includes that time."),
        .evidence = {"ledger", {{"cause", "profiler"}}}}}};
}

std::vector<Claim> FindUnexplainedSteps(const Facts& facts) {
  if (!facts.replay.has_steps() || facts.replay.holds()) return {};
  return {{{.message = absl::StrCat("Run again from their work and its order, the steps come out ",
                                    HumanPercent(facts.replay.error_percent()),
                                    " off. They wait for something that the profile does not show, "
                                    "so no saving is predicted."),
            .evidence = {"step_breakdown"}}}};
}

}  // namespace

std::optional<double> OpCoveragePercent(const Capture& capture) {
  if (!capture.knows_stalls) return std::nullopt;
  const std::optional<double> unknown =
      Percent(capture.MeanPs({Cause::kUnknownOp}, Within::kDuration),
              capture.MeanPs(kComputingAnywhere, Within::kDuration));
  return unknown ? std::optional(100 - *unknown) : std::nullopt;
}

std::vector<ProfileRule> DoubtRules() {
  return {
      {{"truncated_profile",
        "Events were lost anywhere in the profile: the profiler says so, launches lack their "
        "kernels, or an accelerator was not traced. The steps concerned count in no figure.",
        {{"", "Its buffer holds only so many events. Profile fewer steps."},
         {"untraced",
          "Profile fewer steps. With NVIDIA's GPUs, also put the CUPTI library on the library path "
          "and allow access to the performance counters."}}},
       FindTruncation},
      {{"profiler_error",
        "The profiler left an error in the dump.",
        {{"", "Mend the cause and profile again."}, {"CUPTI", kCuptiAdvice}}},
       FindProfilerErrors},
      {{"no_ops",
        "No op was recorded.",
        {{"",
          "Run some steps while the profiler is on and wait for their results before it stops. "
          "Keep host_tracer_level at 2; older JAX records no ops on a CPU."}}},
       FindNoOps},
      {{"unattributed_time",
        absl::StrCat("Over ", kUnattributedPercent,
                     "% of the compute time belongs to no known op."),
        {{"",
          "The kernels table has them by name. Kernels get their op only if the framework launches "
          "them while its own tracer is on."},
         {"PyTorch",
          "The kernels table has them by name. Kernels get their op only if an op launches them "
          "and ProfilerActivity.CPU is recorded."},
         {"graphs",
          "The kernels table has them by name. To get their ops, turn CUDA graphs off for one "
          "profile."},
         {"XLA's graphs",
          "Record with the HLO left in (enable_hlo_proto), or with "
          "`XLA_FLAGS=--xla_gpu_enable_command_buffer=`, which turns graphs off at some cost in "
          "speed."},
         {"pool",
          "Step times are not affected. Current JAX and TensorFlow mark where most such ops end, "
          "unless host_tracer_level is below 2."}}},
       FindUnattributedTime},
      {{"missing_hosts",
        "The job has more ranks or devices than the capture.",
        {{"",
          "Profile every process. Those that share a logdir and a host name overwrite each other's "
          "dump, so give each its own logdir and read them with `--join`."},
         {"ranks", "Profile every rank, into one folder."}}},
       FindMissingHosts},
      {{"unrelated_hosts",
        "A capture holds profiles of different jobs.",
        {{"", "If they are separate runs, give each a folder of its own, or name one file."},
         {"jobs", "Give each job a folder of its own."}}},
       FindUnrelatedHosts},
      {{"profiler_overhead",
        absl::StrCat("The profiler takes an estimated ", kProfilerOverheadPercent,
                     "% of the step or more, or a measured ", kMeasuredOverheadPercent, "%."),
        {{"", "For times nearer to the truth, profile with python_tracer_level=0."},
         {"record",
          "Tracing adds microseconds to each op, so expect less of a repair on the host. If the "
          "steps vary by themselves, take more with `--steps`."},
         {"JAX",
          "For times nearer to the truth, give `start_trace` a `jax.profiler.ProfileOptions` with "
          "python_tracer_level=0."},
         {"PyTorch",
          "For times nearer to the truth, profile without with_stack, record_shapes and "
          "profile_memory."}}},
       FindProfilerOverhead},
      {{"untypical_steps",
        absl::StrCat(
            "The steps that `record` timed and those that it traced differ by a factor of ",
            kUntypicalFactor, ", or by more than tracing explains."),
        {{"", "Trace more steps with `--steps`, or later ones with `--start`."}}},
       FindUntypicalSteps},
      {{"unexplained_steps",
        absl::StrCat("The unchanged replay is over ", kMostReplayErrorPercent,
                     "% off, so nothing is predicted."),
        {{"",
          "The ledger still tells where the time went. Profile every host, with its CPU's "
          "activity, for at least three steps."}}},
       FindUnexplainedSteps},
  };
}

}  // namespace tbforge::profile
