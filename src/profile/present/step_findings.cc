#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/present/advice.h"
#include "profile/present/present.h"
#include "profile/present/stall_causes.h"
#include "profile/present/waits.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

std::string AdviceFor(absl::string_view part, const Capture& capture) {
  if (part == "compile")
    return "Keep the shapes and Python arguments of compiled functions the same. The compilations "
           "table names the function.";
  if (part == "input_wait")
    return "Prefetch deeper, and look for a refill of a shuffle buffer or a slow file.";
  if (part == "collective") return "Look for a host that was late in this step in the steps table.";
  if (part == "other_ops") {
    return "Those ops lie outside every step, as validation does, and the host_time table names "
           "the code that ran them. A step marker with another name keeps them out of the figures.";
  }
  if (part == "idle" || part == "gap") {
    return absl::StrCat("No op ran in that time. ", AdviceOf(capture.framework).host_code);
  }
  return "Check whether its inputs were larger, or open the step with `tbforge trace --steps`.";
}

struct SlowStep {
  const JointStep* step = nullptr;
  double ps = 0;
  double median_ps = 0;
};

std::vector<SlowStep> SlowBy(const Capture& capture, int64_t (*measure)(const pb::StepTimes&)) {
  const double median_ps = MedianOverSteps(capture, measure);
  const double deviation_ps = MedianOverSteps(capture, [&](const pb::StepTimes& step) {
    return std::abs(static_cast<double>(measure(step)) - median_ps);
  });
  const double limit_ps = std::max({median_ps * kSlowStepFactor, median_ps + kSlowStepMarginPs,
                                    median_ps + kSlowStepDeviations * deviation_ps});
  std::vector<SlowStep> slow;
  for (const JointStep& step : capture.steps) {
    const auto ps = static_cast<double>(measure(*step.slowest));
    if (ps > limit_ps) slow.push_back({&step, ps, median_ps});
  }
  return slow;
}

// Unlike the duration, this does not jump when a last kernel ends a moment after the marker. A long
// marker counts only as far as it held the run up, which it does not while a device is still busy.
int64_t LengthPs(const pb::StepTimes& step) {
  return std::max(step.duration_ps(), std::min(step.host_ps(), step.wall_ps()));
}

// What `step` took, and in which part it lost most against the `usual_ps` of each of kStepCosts.
struct Delay {
  double ps;
  absl::string_view extent;
  double extra_ps;
  absl::string_view part;
  absl::string_view label;
};

Delay Explain(const pb::StepTimes& step, absl::Span<const double> usual_ps) {
  const auto extra_ps = [&](const StepPartKind& part) {
    return static_cast<double>(part.ps(step)) - usual_ps[&part - kStepCosts.data()];
  };
  const StepPartKind& cause = *std::ranges::max_element(kStepCosts, {}, extra_ps);
  // The first step has no pause before it, so what its marker took beyond its work is in no part.
  const auto unplaced_ps = static_cast<double>(LengthPs(step) - CostPs(step));
  if (unplaced_ps > extra_ps(cause)) {
    return {static_cast<double>(LengthPs(step)), " with its launch", unplaced_ps, "idle",
            "while no device ran its ops"};
  }
  const bool has_pause = step.gap_ps() > step.duration_ps() / 10;
  return {static_cast<double>(has_pause ? CostPs(step) : LengthPs(step)),
          has_pause ? " with the pause before it" : "", extra_ps(cause), cause.name, cause.label};
}

// Time that no op of the step took may have gone to tracing, which leaves no event of its own, or
// to ops outside every step.
Delay Refine(Delay delay, const JointStep& joint) {
  if (delay.part != "idle" && delay.part != "gap") return delay;
  const auto is_most = [&](int64_t ps) { return 2 * static_cast<double>(ps) >= delay.extra_ps; };
  for (const StepStall& stall : StallsOf(LateMember(joint))) {
    if (stall.cause->kind() == pb::StallCause::COMPILING && is_most(stall.ps))
      return {delay.ps, delay.extent, delay.extra_ps, "compile", "tracing and compiling"};
  }
  if (delay.part == "gap" && joint.slowest->has_stall_ps() && !is_most(joint.slowest->stall_ps()))
    return {delay.ps, delay.extent, delay.extra_ps, "other_ops", "on other ops between steps"};
  return delay;
}

// The code that caused most of a delay of `extra_ps`, on the host that the others waited for.
std::optional<StepStall> CodeBehind(const JointStep& step, double extra_ps) {
  const std::optional<StepStall> stall = LongestCodeStall(LateMember(step));
  return stall && 2 * static_cast<double>(stall->ps) >= extra_ps ? stall : std::nullopt;
}

void FindSlowSteps(const Capture& capture, Report& report) {
  if (capture.steps.size() < kFewestStepsToCompare) return;
  std::vector<SlowStep> slow = SlowBy(capture, LengthPs);
  const auto slow_in_itself = std::ssize(slow);
  for (const SlowStep& one : SlowBy(capture, CostPs)) {
    if (!std::ranges::binary_search(slow.begin(), slow.begin() + slow_in_itself, one.step, {},
                                    &SlowStep::step)) {
      slow.push_back(one);
    }
  }
  if (slow.empty()) return;
  std::ranges::stable_sort(slow, std::greater(), &SlowStep::ps);
  std::vector<double> usual_ps;
  usual_ps.reserve(kStepCosts.size());
  for (const StepPartKind& part : kStepCosts) usual_ps.push_back(MedianOverSteps(capture, part.ps));

  // Inferred steps may be calls of different sizes, so a long one need not be a fault.
  const bool is_inferred = capture.step_origin == pb::HostProfile::INFERRED;
  std::vector<Finding> findings;
  for (const auto& [joint, ps, median_ps] : slow) {
    const pb::StepTimes& step = *joint->slowest;
    const Delay delay = Refine(Explain(step, usual_ps), *joint);
    const bool may_be_code =
        delay.part == "idle" || delay.part == "gap" || delay.part == "collective";
    const std::optional<StepStall> code =
        may_be_code ? CodeBehind(*joint, delay.extra_ps) : std::nullopt;
    const std::string cause =
        code ? absl::StrCat(DescribeCode(*code->cause), capture.OnHost(*LateMember(*joint).host),
                            " held it up for ", HumanPs(static_cast<double>(code->ps)), ".")
             : absl::StrCat("Most of the extra time, ", HumanPs(delay.extra_ps), ", was spent ",
                            delay.label, ".");
    findings.push_back({
        .code = "slow_step",
        .severity = is_inferred ? Severity::kInfo : Severity::kWarning,
        .message =
            absl::StrCat(is_inferred ? "Inferred step " : "Step ", step.number(), " took ",
                         HumanPs(delay.ps), delay.extent, capture.OnHost(*joint->slowest_host),
                         " against a median of ", HumanPs(median_ps), ". ", cause),
        .advice =
            code ? std::string(StallAdvice(/*is_rare=*/true)) : AdviceFor(delay.part, capture),
        .subject = joint->slowest_host->name,
        .step = step.number(),
        .evidence = {"steps",
                     {{"host", joint->slowest_host->name}, {"step", absl::StrCat(step.number())}},
                     "duration_us"},
    });
  }
  AddFindings(report, std::move(findings));
}

// What a usual step spends beside computing, where that is a good part of it.
void FindOverheads(const Capture& capture, Report& report) {
  if (capture.device_count == 0 || capture.steps.empty()) return;
  const double step_ps = *capture.median_step_us * 1e6;
  const auto add = [&](absl::string_view code, double ps, absl::string_view what,
                       absl::string_view advice) {
    if (ps < kOverheadPs || ps < kOverheadShare * step_ps) return;
    report.findings.push_back({.code = std::string(code),
                               .message = absl::StrCat("A device spends ", HumanPs(ps), " of a ",
                                                       HumanPs(step_ps), " step ", what, "."),
                               .advice = std::string(advice),
                               .evidence = {code == "host_bound" ? "kernels" : "ops"}});
  };
  using Step = const pb::StepTimes&;
  add("collective_bound", MedianOverSteps(capture, [](Step s) { return s.collective_ps(); }),
      "in collectives, with no computing to hide them", kCollectiveAdvice);
  if (!capture.has_accelerators) return;
  add("copy_bound", MedianOverSteps(capture, [](Step s) { return s.copy_ps(); }),
      "on copies, with no computing to hide them", kCopyAdvice);
  add("host_bound",
      MedianOverSteps(capture,
                      [](Step s) {
                        return s.launch_ps() +
                               std::max<int64_t>(kStepParts.back().ps(s) - s.barrier_ps(), 0);
                      }),
      "waiting for the host to give it work", AdviceOf(capture.framework).small_kernels);
}

void FindHostOps(const Capture& capture, Report& report) {
  const double held_ps = MedianOverSteps(capture, &pb::StepTimes::host_ops_ps);
  const double step_ps = capture.median_step_us.value_or(0) * 1e6;
  if (held_ps < kOverheadPs || held_ps < kOverheadShare * step_ps) return;
  const OpTotals& op = *std::ranges::max_element(capture.ops, {}, [](const OpTotals& one) {
    return one.computes_on_host ? one.step_self_ps : -1;
  });
  const std::string scope = ScopeOf(op.framework_name).path;
  report.findings.push_back(
      {.code = "host_ops_bound",
       .severity = Severity::kWarning,
       .message = absl::StrCat("The devices wait ", HumanPs(held_ps), " of a ", HumanPs(step_ps),
                               " step for ops that run on the host. The longest is ", op.name, "."),
       .advice = std::string(kHostOpsAdvice),
       .subject = scope.empty() ? std::string(op.name) : scope,
       .evidence = {"ops", {{"placement", "host"}, {"name", std::string(op.name)}}}});
}

// Loaders other than tf.data and Grain, logging and waiting for results leave no event; they show
// only here.
void FindPauses(const Capture& capture, Report& report) {
  if (capture.steps.size() < kFewestStepsToCompare) return;
  const double gap_ps = MedianOverSteps(capture, [](const pb::StepTimes& step) {
    return std::max<int64_t>(kStepCosts.back().ps(step) - step.barrier_ps(), 0);
  });
  const double cost_ps = MedianOverSteps(capture, CostPs);
  if (gap_ps < kPausePs || gap_ps < kPauseShare * cost_ps) return;
  // The cause of the median pause is one that comes in most steps.
  const std::vector<CauseTotal> causes = SumStallCauses(capture);
  const auto code = std::ranges::find_if(causes, [&](const CauseTotal& total) {
    return !total.cause.name().empty() && 2 * total.steps > std::ssize(capture.steps) &&
           2 * total.ps >= gap_ps * static_cast<double>(capture.steps.size() - 1);
  });
  const bool is_named = code != causes.end();
  report.findings.push_back({
      .code = "time_between_steps",
      .severity = gap_ps >= kPauseWarningPs ? Severity::kWarning : Severity::kInfo,
      .message = absl::StrCat("A step ends every ", HumanPs(cost_ps), ", and ", HumanPs(gap_ps),
                              " of that is a pause outside the step",
                              is_named ? ", mostly in " + DescribeCode(code->cause) : "", "."),
      .advice = is_named
                    ? std::string(StallAdvice(/*is_rare=*/false))
                    : absl::StrCat("Load batches ahead in the background, and log or fetch results "
                                   "less often. Devices that work in turn also show as a pause. ",
                                   AdviceOf(capture.framework).host_code),
      .evidence = {.table = "steps", .sort_by = "gap_us"},
  });
}

void FindMissingMarkers(const Capture& capture, Report& report) {
  if (std::ranges::any_of(capture.hosts, [](const Host& host) {
        return host.profile->step_origin() == pb::HostProfile::MARKER;
      }))
    return;
  std::string substitute = ", and nothing in it could stand in for them.";
  if (capture.step_origin == pb::HostProfile::INFERRED) {
    substitute = absl::StrCat(". Each run of ", capture.main_step_name(),
                              " was taken for a step, and they are numbered from 0.");
  } else if (capture.step_origin == pb::HostProfile::DEVICE) {
    substitute = ". The steps and their numbers are the device's own.";
  }
  report.findings.push_back({
      .code = "no_step_markers",
      .message = absl::StrCat("The profile has no step markers", substitute),
      .advice = std::string(AdviceOf(capture.framework).markers),
      .subject = std::string(
          capture.step_origin == pb::HostProfile::INFERRED ? capture.main_step_name() : ""),
  });
}

}  // namespace

void PresentStepFindings(const Capture& capture, Report& report) {
  FindSlowSteps(capture, report);
  FindPauses(capture, report);
  FindOverheads(capture, report);
  if (!capture.ops.empty()) FindHostOps(capture, report);
  FindMissingMarkers(capture, report);
}

}  // namespace tbforge::profile
