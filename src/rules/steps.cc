// Steps that are slow, and what a usual step spends beside computing.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "capture/ledger.h"
#include "capture/ops.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "frameworks/framework.h"
#include "model/cause.h"
#include "proto/op_store.pb.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"
#include "report/rule.h"
#include "rules/claim.h"
#include "rules/facts.h"
#include "store/columns.h"

namespace tbforge::profile {
namespace {

// A slow step passes the median by kSlowStepFactor and by both of these. The first is too much for
// a scheduler's hiccup, and the second spares a job whose steps vary anyway.
constexpr double kSlowStepMarginPs = 10e9;
constexpr double kSlowStepDeviations = 5;

// The cause on which a step lost most against the usual steps of its host.
class DelayFinder {
 public:
  DelayFinder(const Capture& capture, double limit_ps)
      : capture_(capture), limit_ps_(limit_ps), usual_ps_(capture.hosts.size()) {}

  struct Delay {
    const pb::LedgerCause* cause = &pb::LedgerCause::default_instance();
    double ps = 0;
    bool is_other_work = false;  // The devices did it between the steps.
  };

  Delay Of(HostStep step) {
    const std::vector<double>& usual_ps = UsualOf(step.host);
    std::map<uint32_t, std::array<double, 2>> own_ps;
    capture_[step].ForEachRow([&](uint32_t cause, bool is_pause, int64_t ps) {
      own_ps[cause][is_pause ? 1 : 0] += static_cast<double>(ps);
    });
    Delay worst;
    for (const auto& [index, ps] : own_ps) {
      const pb::LedgerCause& cause = capture_.HostOf(step).profile->causes(static_cast<int>(index));
      if (const double extra_ps = ps[0] + ps[1] - usual_ps[index]; extra_ps > worst.ps)
        worst = {&cause, extra_ps, kComputing.Has(KindOf(cause)) && 2 * ps[1] > extra_ps};
    }
    return worst;
  }

 private:
  const std::vector<double>& UsualOf(uint32_t host) {
    std::vector<double>& mean_ps = usual_ps_[host];
    if (!mean_ps.empty()) return mean_ps;
    mean_ps.resize(capture_.hosts[host].profile->causes_size());
    const HostLedger& ledger = capture_.hosts[host].ledger;
    double count = 0;
    for (uint32_t i = 0; i < ledger.size(); ++i) {
      if (!ledger[i].is_main() || static_cast<double>(ledger[i].wall_ps()) > limit_ps_) continue;
      ledger[i].ForEachRow([&](uint32_t cause, bool /*is_pause*/, int64_t ps) {
        mean_ps[cause] += static_cast<double>(ps);
      });
      ++count;
    }
    for (double& ps : mean_ps) ps /= std::max(count, 1.0);
    return mean_ps;
  }

  const Capture& capture_;
  const double limit_ps_;
  std::vector<std::vector<double>> usual_ps_;  // By host and cause.
};

absl::string_view AdviceKeyOf(const DelayFinder::Delay& delay) {
  const Cause kind = KindOf(*delay.cause);
  if (delay.is_other_work) return "other work";
  if (kind == Cause::kFirstCompilation || kind == Cause::kStartUp || kind == Cause::kProfiler)
    return "once";
  if (kCompiling.Has(kind)) return "compiling";
  if (kLoading.Has(kind)) return "input";
  if (kWaitingForHosts.Has(kind)) return "hosts";
  if (kind == Cause::kCode || kind == Cause::kGarbageCollection) return WordingOf(kind).name;
  return kind == Cause::kUnknown ? "" : "work";
}

Claim ClaimOfSlowStep(const Capture& capture, const JointStep& step, double median_ps,
                      DelayFinder& delays) {
  HostStep blamed = step.lead;
  DelayFinder::Delay delay = delays.Of(blamed);
  if (kWaitingForHosts.Has(KindOf(*delay.cause)) && step.late != step.lead) {
    if (const DelayFinder::Delay own = delays.Of(step.late); 2 * own.ps >= delay.ps)
      std::tie(delay, blamed) = std::pair(own, step.late);
  }
  const Cause kind = KindOf(*delay.cause);
  const std::string where = blamed == step.lead ? "" : capture.OnHost(capture.HostOf(blamed));
  const std::string cause =
      kind == Cause::kCode
          ? absl::StrCat(DescribeCode(*delay.cause), where, " held it up for ", HumanPs(delay.ps),
                         ".")
          : absl::StrCat(
                "Most of the extra time, ", HumanPs(delay.ps), ", was spent ",
                delay.is_other_work ? "on other ops between steps" : WordingOf(kind).phrase,
                delay.cause->subject().empty() ? ""
                                               : absl::StrCat(" (", delay.cause->subject(), ")"),
                where, ".");
  // Inferred steps may be calls of different sizes, so a long one need not be a fault.
  const bool is_inferred = capture.step_origin == pb::HostProfile::INFERRED;
  const StepView view = capture[step.lead];
  const Host& host = capture.HostOf(step.lead);
  return {
      {.severity = is_inferred || kind == Cause::kProfiler ? Severity::kInfo : Severity::kWarning,
       .message = absl::StrCat(
           is_inferred ? "Inferred step " : "Step ", view.number(), " took ",
           HumanPs(static_cast<double>(view.wall_ps())),
           10 * view.pause_ps() > view.wall_ps() ? " with the pause before it" : "",
           capture.OnHost(host), " against a median of ", HumanPs(median_ps), ". ", cause),
       .subject = capture.HostOf(blamed).name,
       .step = view.number(),
       .evidence = {"steps",
                    {{"host", host.name}, {"step", absl::StrCat(view.number())}},
                    "wall_us"},
       .location = delay.cause->location()},
      AdviceKeyOf(delay)};
}

std::vector<Claim> FindSlowSteps(const Facts& facts) {
  const Capture& capture = facts.capture;
  if (capture.steps.size() < kFewestStepsToCompare) return {};
  const auto wall_ps = [&](const JointStep* step) {
    return static_cast<double>(capture[step->lead].wall_ps());
  };
  std::vector<double> lengths;
  lengths.reserve(capture.steps.size());
  for (const JointStep& step : capture.steps) lengths.push_back(wall_ps(&step));
  const double median_ps = *Median(lengths);
  for (double& ps : lengths) ps = std::abs(ps - median_ps);
  const double limit_ps = std::max({median_ps * kSlowStepFactor, median_ps + kSlowStepMarginPs,
                                    median_ps + kSlowStepDeviations * *Median(std::move(lengths))});
  std::vector<const JointStep*> slow;
  for (const JointStep& step : capture.steps) {
    if (wall_ps(&step) > limit_ps) slow.push_back(&step);
  }
  std::ranges::stable_sort(slow, std::greater(), wall_ps);
  DelayFinder delays(capture, limit_ps);
  std::vector<Claim> claims;
  claims.reserve(slow.size());
  for (const JointStep* step : slow)
    claims.push_back(ClaimOfSlowStep(capture, *step, median_ps, delays));
  return claims;
}

// Every loop does a little between its steps. A pause is reported from the first two of these, and
// is a warning from the third.
constexpr double kPausePercent = 20;
constexpr double kPausePs = 1e9;
constexpr double kPauseWarningPs = 5e9;

std::vector<Claim> FindPauses(const Facts& facts) {
  const Capture& capture = facts.capture;
  const Stall unnamed = facts.Sum({Cause::kUnknown});
  std::vector<Claim> claims;
  if (unnamed.work_ps > 0)
    claims.push_back({{.message = absl::StrCat(
                           "Python that the profile does not name keeps the devices idle for ",
                           HumanPs(unnamed.idle_ps), " a step."),
                       .subject = "unnamed Python",
                       .evidence = {"ledger", {{"cause", "unknown"}}},
                       .location = unnamed.cause->location()},
                      "",
                      Claim::kOnlyAsRow,
                      Repair{"Python that the profile does not name" + facts.OnLateHost(unnamed),
                             Without({Cause::kUnknown}), unnamed.idle_ps, unnamed.work_ps}});

  const double pause_ps = capture.MedianPs(
      ~(kLoading | kCompiling | CauseSet{Cause::kBarrier, Cause::kProfiler}), Within::kPause);
  const double wall_ps = capture.MedianPs(kAllCauses);
  if (capture.steps.size() < kFewestStepsToCompare || pause_ps < kPausePs ||
      Percent(pause_ps, wall_ps) < kPausePercent)
    return claims;
  // The cause of the median pause is one that comes in most steps.
  const auto named = std::ranges::find_if(facts.stalls, [&](const Stall& stall) {
    return kStalling.Has(stall.kind) && !stall.cause->subject().empty() && !facts.IsRare(stall) &&
           2 * stall.idle_ps >= pause_ps;
  });
  const bool is_named = named != facts.stalls.end();
  Claim& claim = is_named || claims.empty() ? claims.emplace_back() : claims[0];
  claim.standing = Claim::kAlways;
  claim.advice_key = is_named ? "named" : "";
  claim.finding.severity = pause_ps >= kPauseWarningPs ? Severity::kWarning : Severity::kInfo;
  claim.finding.message =
      absl::StrCat("A step ends every ", HumanPs(wall_ps), ", and ", HumanPs(pause_ps),
                   " of that is a pause outside the step",
                   is_named ? ", mostly in " + DescribeCode(*named->cause) : "", ".");
  claim.finding.evidence = {.table = "steps", .sort_by = "gap_us"};
  return claims;
}

// A part bounds the step if it reaches both of these.
constexpr double kBoundPercent = 25;
constexpr double kBoundPs = 1e9;

// The claim that the usual step spends much on `kinds`. Below the bound it needs a repair that
// pays.
std::optional<Claim> ClaimOfPart(const Facts& facts, CauseSet kinds, absl::string_view spent,
                                 Repair repair) {
  const Capture& capture = facts.capture;
  const double median_ps = capture.MedianPs(kinds, Within::kDuration);
  const double duration_ps = capture.MedianPs(kAllCauses, Within::kDuration);
  const bool is_bound = capture.device_count > 0 && median_ps >= kBoundPs &&
                        Percent(median_ps, duration_ps) >= kBoundPercent;
  if (!is_bound && repair.most_ps <= 0) return std::nullopt;
  return Claim{
      {.message = absl::StrCat(
           "A device spends ", HumanPs(is_bound ? median_ps : capture.MeanPs(kinds)), " of a ",
           HumanPs(is_bound ? duration_ps : capture.steady_step_ps), " step ", spent, "."),
       .subject = repair.cause,
       .evidence = {"ops"}},
      "",
      is_bound ? Claim::kAlways : Claim::kOnlyAsRow,
      std::move(repair)};
}

std::vector<Claim> FindCollectives(const Facts& facts, Claim::Standing wanted) {
  Repair repair =
      RemovalOf(facts, {Cause::kCollective}, Repair::kGeneral, "collectives that no compute hides");
  repair.assumes =
      "Sending half the bytes saves half of this, and hiding them behind compute saves all.";
  repair.least_share = 0.5;
  std::optional<Claim> claim =
      ClaimOfPart(facts, {Cause::kCollective}, "in collectives, with no computing to hide them",
                  std::move(repair));
  if (!claim || claim->standing != wanted) return {};
  if (facts.lacks_hosts) {
    claim->repair->cause += ", or waiting there for hosts that were not profiled";
    claim->finding.advice = "Profile every host, to see whether one of them is late. ";
  }
  return {*std::move(claim)};
}

std::vector<Claim> FindCopies(const Facts& facts) {
  if (!facts.capture.has_accelerators) return {};
  std::optional<Claim> claim =
      ClaimOfPart(facts, kCopying, "on copies, with no computing to hide them",
                  RemovalOf(facts, kCopying, Repair::kGeneral, "copies that no compute hides"));
  return claim ? std::vector{*std::move(claim)} : std::vector<Claim>();
}

// The line of the user's function under which the host spends most on `kinds`.
std::string BusiestLine(const Facts& facts, CauseSet kinds) {
  std::map<absl::string_view, double> ps_by_line = {{"", 0}};
  facts.replay.ForEachWork([&](const Work& work, double step_ps) {
    if (work.is_on_host && kinds.Has(work.kind))
      ps_by_line[work.graph->code_location(static_cast<int>(work.code))] += step_ps;
  });
  return std::string(std::ranges::max_element(ps_by_line, {}, [](const auto& line) {
                       return line.second;
                     })->first);
}

std::vector<Claim> FindLaunching(const Facts& facts) {
  constexpr CauseSet kLaunching = {Cause::kLaunch, Cause::kCall, Cause::kKernelGap};
  const Capture& capture = facts.capture;
  const bool is_between_ops =
      capture.device_count == 0 && TraitsOf(capture.framework).calls_each_op;
  Repair repair = RemovalOf(facts, kLaunching, Repair::kGeneral,
                            is_between_ops ? "Python between the ops" : "launching work");
  // The pauses within a CPU's program are its own, and stay.
  repair.change = [kLaunching, closes_gaps = capture.has_accelerators](const Work& work) {
    return Effect{kLaunching.Has(work.kind) ? 0.0 : 1.0, false, closes_gaps};
  };
  repair.assumes =
      "Twice the work in each kernel saves half of this, and one launch for the whole step saves "
      "all.";
  repair.least_share = 0.5;
  std::optional<Claim> claim =
      ClaimOfPart(facts, kLaunching | kWaitingForDevices | CauseSet{Cause::kUnknown},
                  "waiting for the host to give it work", std::move(repair));
  if (!claim) return {};
  if (!capture.has_accelerators) claim->standing = Claim::kOnlyAsRow;
  if (is_between_ops) claim->advice_key = "between ops";
  claim->finding.location = BusiestLine(facts, kLaunching);
  claim->finding.evidence = {capture.has_accelerators ? "kernels" : "ops"};
  return {*std::move(claim)};
}

std::vector<Claim> FindHostOps(const Facts& facts) {
  const Ops& ops = facts.capture.ops;
  std::optional<Claim> claim =
      ClaimOfPart(facts, {Cause::kHostOps}, "waiting for ops that run on the host",
                  RemovalOf(facts, {Cause::kHostOps}, Repair::kExact, "ops that run on the host"));
  if (!claim || ops.size() == 0) return {};
  uint32_t longest = 0;
  const auto held_ps = [&](uint32_t op) {
    return ops.Has(pb::OpColumns::HOLDS_UP_DEVICES, op) ? store::At(ops.columns.step_self_ps(), op)
                                                        : -1;
  };
  for (uint32_t op = 0; op < ops.size() && !ops.is_on_device(op); ++op)
    longest = held_ps(op) > held_ps(longest) ? op : longest;
  Finding& finding = claim->finding;
  finding.severity = claim->standing == Claim::kAlways ? Severity::kWarning : Severity::kInfo;
  absl::StrAppend(&finding.message, " The longest is ", ops.name(longest), ".");
  finding.subject =
      std::string(ops.scope(longest).empty() ? ops.name(longest) : ops.scope(longest));
  finding.evidence = {"ops", {{"placement", "host"}, {"name", std::string(ops.name(longest))}}};
  finding.location = std::string(ops.location(longest));
  return {*std::move(claim)};
}

std::vector<Claim> FindMissingMarkers(const Facts& facts) {
  const Capture& capture = facts.capture;
  if (std::ranges::count(capture.hosts, pb::HostProfile::MARKER, &Host::step_origin) > 0) return {};
  const bool is_inferred = capture.step_origin == pb::HostProfile::INFERRED;
  const std::string substitute =
      is_inferred ? absl::StrCat(". Each run of ", capture.main_step_name(),
                                 " was taken for a step, and they are numbered from 0.")
      : capture.step_origin == pb::HostProfile::DEVICE
          ? ". The steps and their numbers are the device's own."
          : ", and nothing in it could stand in for them.";
  return {{{.message = "The profile has no step markers" + substitute,
            .subject = std::string(is_inferred ? capture.main_step_name() : "")}}};
}

// The advice that is keyed by framework says how to learn which code ran.
std::vector<Rule::Advice> WithNamingAdvice(std::vector<Rule::Advice> advice) {
  advice.insert(
      advice.end(),
      {{"",
        "No op ran in that time. To learn which code did, record the Python calls, or wrap the "
        "parts of the loop in annotations."},
       {"JAX",
        "To learn which code it is, wrap the parts of the loop in `with "
        "jax.profiler.TraceAnnotation(\"load_batch\"):`, or leave python_tracer_level at 1."},
       {"TensorFlow",
        "To learn which code it is, wrap the parts of the loop in `with "
        "tf.profiler.experimental.Trace(\"load_batch\"):`, or set python_tracer_level=1."},
       {"PyTorch/XLA",
        "To learn which code it is, wrap the parts of the loop in `with "
        "torch_xla.debug.profiler.Trace(\"load_batch\"):`."},
       {"PyTorch",
        "To learn which code it is, record with `with_stack=True`, or wrap the parts of the loop "
        "in `with torch.profiler.record_function(\"load_batch\"):`."}});
  return advice;
}

}  // namespace

std::vector<ProfileRule> StepRules() {
  const std::string bound =
      absl::StrCat(kBoundPercent, "% of the median step and ", HumanPs(kBoundPs));
  const std::vector<Rule::Advice> for_collectives = {
      {"",
       "Use a larger batch per device, reduce gradients in 16 bits, or overlap collectives with "
       "the backward pass."}};
  return {
      {{"slow_step",
        absl::StrCat("A step passes the median by a factor of ", kSlowStepFactor, ", by ",
                     HumanPs(kSlowStepMarginPs), " and by ", kSlowStepDeviations,
                     " median deviations."),
        WithNamingAdvice(
            {{"once", "That happens once. Start the profile after the warm-up."},
             {"compiling",
              "Keep the shapes and Python arguments of compiled functions the same. The "
              "compilations table names the function."},
             {"input",
              "Prefetch deeper, and look for a refill of a shuffle buffer or a slow file."},
             {"hosts", "Look for a host that was late in this step in the steps table."},
             {"other work",
              "Those ops lie outside every step, as validation does, and the host_time table names "
              "the code that ran them. A step marker with another name keeps them out of the "
              "figures."},
             {"code",
              "Run it less often, or copy what it needs to the host and leave the rest to a "
              "background thread."},
             {"garbage_collection",
              "Call `gc.freeze()` after set-up, or collect by hand at times of your choice."},
             {"work",
              "Check whether its inputs were larger, or open the step with `tbforge trace "
              "--steps`."}})},
       FindSlowSteps},
      {{"time_between_steps",
        absl::StrCat("The median pause between steps is ", kPausePercent, "% of the step and ",
                     HumanPs(kPausePs), ", and a warning from ", HumanPs(kPauseWarningPs),
                     ". Or Python without a name is worth fixing."),
        WithNamingAdvice(
            {{"named", "Shorten that code, or let it overlap with the devices' work."}})},
       FindPauses},
      {{"collective_bound", absl::StrCat("Collectives that no compute hides take ", bound, "."),
        for_collectives},
       [](const Facts& facts) { return FindCollectives(facts, Claim::kAlways); }},
      {{"exposed_collectives", "They take less, but the repair pays.", for_collectives},
       [](const Facts& facts) { return FindCollectives(facts, Claim::kOnlyAsRow); }},
      {{"copy_bound",
        absl::StrCat("Copies that no compute hides take ", bound, ", or the repair pays."),
        {{"",
          "Keep data on the device, prefetch to it, and fetch results less often. The ops table "
          "names the copies."}}},
       FindCopies},
      {{"host_bound",
        absl::StrCat("An accelerator waits for work for ", bound, ", or cheaper launches pay."),
        {{"",
          "Give it fewer, larger kernels: use a larger batch, compile with XLA, or run several "
          "steps per call."},
         {"JAX",
          "Give it fewer, larger kernels: use a larger batch, put the whole step under one "
          "`jax.jit`, or run several steps per call with `lax.scan`."},
         {"TensorFlow",
          "Give it fewer, larger kernels: use a larger batch, set jit_compile=True, or raise "
          "steps_per_execution."},
         {"PyTorch/XLA",
          "Give it fewer, larger programs: use a larger batch, and read no tensor's value between "
          "two calls of `torch_xla.sync()`."},
         {"PyTorch",
          "Give it fewer, larger kernels: use a larger batch, `torch.compile` or CUDA graphs."},
         {"between ops", "Run fewer, larger ops: use a larger batch or `torch.compile`."}}},
       FindLaunching},
      {{"host_ops_bound",
        absl::StrCat("Accelerators wait for ops on the host for ", bound,
                     ". Less is info, if the repair pays."),
        {{"",
          "Place those ops and their variables on the device. An op without a kernel for the "
          "device, or for its data type, falls back to the host."}}},
       FindHostOps},
      {{"no_step_markers",
        "The steps were inferred, or there are none.",
        {{"",
          "To get real step numbers, wrap each step in "
          "`jax.profiler.StepTraceAnnotation(\"train\", step_num=step)` or "
          "`tf.profiler.experimental.Trace(\"train\", step_num=step, _r=1)`."},
         {"JAX",
          "To get real step numbers, wrap each step in "
          "`jax.profiler.StepTraceAnnotation(\"train\", step_num=step)`."},
         {"TensorFlow",
          "To get real step numbers, wrap each step in `tf.profiler.experimental.Trace(\"train\", "
          "step_num=step, _r=1)`. Keras's TensorBoard callback does so for the batches in "
          "`profile_batch`; give it at least three."},
         {"PyTorch/XLA",
          "To get real step numbers, wrap each step in "
          "`torch_xla.debug.profiler.StepTrace(\"train\", step_num=step)`."},
         {"PyTorch",
          "To get real steps, give torch.profiler.profile a schedule, and call its `step()` after "
          "each batch."}}},
       FindMissingMarkers},
  };
}

}  // namespace tbforge::profile
