// Each step is taken on the host that the others waited for, and divided into rest, collectives,
// copies and compute. Each row has a part of one of those, so no time counts twice.
#include "profile/present/opportunities.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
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

struct Opportunity {
  std::string code;
  double saving_us = 0;
  std::string cause;
  std::string advice;  // That of the finding with its code replaces this.
  std::string subject;
  std::string location;
};

// The key is a host and the number of one of its steps.
using CompilationsByStep =
    absl::flat_hash_map<std::pair<const Host*, int64_t>, std::vector<const pb::Compilation*>>;

CompilationsByStep GroupCompilations(const Capture& capture) {
  CompilationsByStep by_step;
  for (const Host& host : capture.hosts) {
    for (const pb::Compilation& one : host.profile->compilations()) {
      if (one.has_step()) by_step[{&host, one.step()}].push_back(&one);
    }
  }
  return by_step;
}

class OpportunityFinder {
 public:
  OpportunityFinder(const Capture& capture, const Report& report)
      : capture_(capture), report_(report) {}

  std::vector<Opportunity> Find(absl::Span<const Waste> waste) && {
    for (const CauseTotal& total : SumStallCauses(capture_)) AddStall(total);
    AddSlowHost();
    double collective_us =
        LateHostsUs([](const pb::StepTimes& step) { return step.collective_ps(); });
    double copy_us = LateHostsUs([](const pb::StepTimes& step) { return step.copy_ps(); });
    for (const Waste& one : waste) {
      const bool is_collective = one.finding.code == "dominant_collective";
      const double saving_us = is_collective ? std::min(one.step_us, collective_us) : one.step_us;
      if (!IsWorthFixing(capture_, saving_us)) continue;
      if (is_collective) collective_us -= saving_us;
      if (one.finding.code == "layout_copies") copy_us -= saving_us;
      found_.push_back({one.finding.code, saving_us, one.cause, one.finding.advice,
                        one.finding.subject, one.location});
    }
    Add({"collective_bound", collective_us, "collectives that no compute hides",
         std::string(kCollectiveAdvice)});
    Add({"copy_bound", copy_us, "copies that no compute hides", std::string(kCopyAdvice)});
    if (const Finding* missing = FindingWith("missing_hosts")) {
      for (Opportunity& one : found_) {
        if (!absl::StrContains(one.code, "collective")) continue;
        one.cause += ", or waiting there for hosts that were not profiled";
        one.advice = absl::StrCat(missing->advice, " ", one.advice);
      }
    }
    std::ranges::stable_sort(found_, std::greater(), &Opportunity::saving_us);
    return std::move(found_);
  }

 private:
  double PerStep(double ps) const {
    return ps / kPsPerUs / static_cast<double>(capture_.steps.size());
  }

  double LateHostsUs(int64_t (*ps)(const pb::StepTimes&)) const {
    double sum = 0;
    for (const JointStep& step : capture_.steps)
      sum += static_cast<double>(ps(*LateMember(step).times));
    return PerStep(sum);
  }

  const Finding* FindingWith(absl::string_view code) const {
    const auto found = std::ranges::find(report_.findings, code, &Finding::code);
    return found == report_.findings.end() ? nullptr : &*found;
  }

  void Add(Opportunity one) {
    if (!IsWorthFixing(capture_, one.saving_us)) return;
    if (const Finding* finding = one.subject.empty() ? FindingWith(one.code) : nullptr) {
      one.subject = finding->subject;
      one.advice = finding->advice;
    }
    if (one.subject.empty()) one.subject = one.cause;
    found_.push_back(std::move(one));
  }

  // Each step's stall is divided among the compilations in that step, by their length.
  double FirstCompilationsUs(std::set<absl::string_view>& functions) const {
    CompilationsByStep compilations = GroupCompilations(capture_);
    double ps = 0;
    for (const JointStep& joint : capture_.steps) {
      const HostStep& step = LateMember(joint);
      for (const StepStall& stall : StallsOf(step)) {
        if (stall.cause->kind() != pb::StallCause::COMPILING) continue;
        double first_ps = 0;
        double all_ps = 0;
        for (const pb::Compilation* one : compilations[{step.host, step.times->number()}]) {
          all_ps += static_cast<double>(one->duration_ps());
          if (one->is_repeat()) continue;
          first_ps += static_cast<double>(one->duration_ps());
          if (!one->function().empty()) functions.insert(one->function());
        }
        if (all_ps > 0) ps += static_cast<double>(stall.ps) * first_ps / all_ps;
      }
    }
    return PerStep(ps);
  }

  void AddCompiling(double saving_us) {
    if (const Finding* finding = FindingWith("retracing"))
      return Add({"retracing", saving_us, absl::StrCat("tracing ", finding->subject, " again")});
    std::set<absl::string_view> functions;
    double first_us = FirstCompilationsUs(functions);
    if (const Finding* finding = FindingWith("recompilation")) {
      const bool has_others = std::ranges::any_of(report_.findings, [&](const Finding& other) {
        return other.code == finding->code && other.subject != finding->subject;
      });
      Add({"recompilation", saving_us - first_us,
           absl::StrCat("compiling ", finding->subject, has_others ? " and others" : "",
                        " again")});
    } else {
      first_us = saving_us;
    }
    Add({"slow_step", first_us,
         functions.size() == 1
             ? absl::StrCat("compiling ", *functions.begin(), " for the first time")
             : "compiling for the first time",
         "That happens once. Start the profile after the warm-up.", "compiling"});
  }

  void AddStall(const CauseTotal& total) {
    const double saving_us = PerStep(total.ps);
    const Advice& advice = AdviceOf(capture_.framework);
    const pb::StallCause& cause = total.cause;
    const std::string on_host = 2 * HostsSteps(*total.longest_host) > std::ssize(capture_.steps)
                                    ? capture_.OnHost(*total.longest_host)
                                    : "";
    if (cause.kind() == pb::StallCause::COMPILING) {
      AddCompiling(saving_us);
    } else if (cause.kind() == pb::StallCause::INPUT) {
      Add({"input_bound", saving_us, "waiting for input" + on_host,
           "Prefetch deeper, and load in more threads or processes."});
    } else if (cause.kind() == pb::StallCause::HOST_OPS) {
      Add({"host_ops_bound", saving_us, "ops that run on the host", std::string(kHostOpsAdvice)});
    } else if (cause.kind() == pb::StallCause::LAUNCHING) {
      Add({"host_bound", saving_us,
           capture_.device_count > 0 || capture_.framework != Framework::kPyTorch
               ? "launching work and fetching results"
               : "Python between the ops",
           std::string(advice.small_kernels)});
    } else if (cause.kind() == pb::StallCause::CODE && cause.name().empty()) {
      Add({"time_between_steps", saving_us, "Python that the profile does not name" + on_host,
           std::string(advice.host_code), "unnamed Python"});
    } else if (cause.kind() == pb::StallCause::CODE) {
      Add({"host_stall", saving_us, absl::StrCat("a stall in ", cause.name(), on_host),
           std::string(StallAdvice(2 * total.steps <= std::ssize(capture_.steps))), cause.name(),
           cause.location()});
    }
  }

  // In how many steps the others waited for the host.
  int64_t HostsSteps(const Host& host) const {
    return std::ranges::count_if(
        capture_.steps, [&](const JointStep& step) { return LateMember(step).host == &host; });
  }

  // A late host's input and Python are among the stalls, which leaves its compute.
  void AddSlowHost() {
    const Finding* finding = FindingWith("straggler");
    if (finding == nullptr) finding = FindingWith("changing_straggler");
    if (finding == nullptr) return;
    double ps = 0;
    for (const JointStep& step : capture_.steps) ps += std::max(LatenessOf(step).compute_ps, 0.0);
    Add({finding->code, PerStep(ps),
         finding->subject.empty() ? "uneven compute among the hosts"
                                  : "slower compute on " + finding->subject});
  }

  const Capture& capture_;
  const Report& report_;
  std::vector<Opportunity> found_;
};

// Only a profile that shows the devices' work in whole steps can show that nothing is wrong.
bool CanCallHealthy(const Capture& capture, const Report& report) {
  return capture.steps.size() >= kFewestStepsToCompare &&
         capture.steps[0].slowest_host->profile->knows_stall_causes() &&
         std::ranges::count(report.findings, Severity::kInfo, &Finding::severity) ==
             std::ssize(report.findings);
}

}  // namespace

bool IsWorthFixing(const Capture& capture, double saving_us) {
  return saving_us >= kOpportunityUs &&
         Percent(saving_us, capture.mean_period_us.value_or(0)) >= kOpportunityPercent;
}

std::string PresentOpportunities(const Capture& capture, absl::Span<const Waste> waste,
                                 Report& report) {
  Table table({.name = "opportunities",
               .title = "What to fix first",
               .description = "The most that removing each cause could save in a mean step. No "
                              "time counts under two causes.",
               .columns = {{"cause"},
                           {"saving_us", Unit::kMicros},
                           {"saving_percent", Unit::kPercent},
                           {"location"},
                           {"code", Unit::kNone, true},
                           {"subject", Unit::kNone, true},
                           {"advice", Unit::kNone, true}},
               .overview_rows = 5,
               .keys = {"code", "subject"},
               .leads = true});
  std::vector<Opportunity> found;
  if (!capture.steps.empty() && capture.mean_period_us)
    found = OpportunityFinder(capture, report).Find(waste);
  std::string verdict =
      found.empty() && CanCallHealthy(capture, report) ? "Nothing stands out to fix" : "";
  for (const Opportunity& one : found) {
    const double saving_us = std::min(one.saving_us, *capture.mean_period_us);
    const double percent = *Percent(saving_us, *capture.mean_period_us);
    table.AddRow({one.cause, saving_us, percent, TextOrUnknown(one.location), one.code, one.subject,
                  one.advice});
    if (verdict.empty())
      verdict = absl::StrCat(
          "Fix first: ", one.cause, one.location.empty() ? "" : " (" + one.location + ")",
          ", to save up to ", HumanMicros(saving_us), " a step (", HumanPercent(percent), ")");
  }
  report.tables.insert(report.tables.begin(), std::move(table));
  return verdict;
}

}  // namespace tbforge::profile
