// Hosts that wait for each other.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "capture/capture.h"
#include "capture/ledger.h"
#include "capture/paces.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "model/cause.h"
#include "report/report.h"
#include "rules/claim.h"
#include "rules/facts.h"

namespace tbforge::profile {
namespace {

absl::string_view WordingOfReason(absl::string_view reason) {
  if (reason == "input") return "waiting for input";
  if (reason == "device") return "devices that take longer for the same FLOPs";
  return reason == "python" ? "Python" : "computing";
}

// The median of all but the largest of two or more.
double UsualOf(std::vector<double> values) {
  values.erase(std::ranges::max_element(values));
  return *Median(std::move(values));
}

// By step number and op: the time on each host that ran it.
using OpTimes = absl::flat_hash_map<std::pair<int64_t, uint32_t>, std::vector<double>>;

OpTimes TimeOps(const Facts& facts) {
  OpTimes times;
  facts.replay.ForEachWork([&](const Work& work, double step_ps) {
    if (!kComputing.Has(work.kind) || work.op == Work::kNoOp) return;
    std::vector<double>& by_host = times[{facts.capture[work.step].number(), work.op}];
    by_host.resize(facts.capture.hosts.size());
    by_host[work.step.host] += step_ps;
  });
  return times;
}

// The factor that gives an op its usual time, if other hosts run it too.
std::optional<double> FactorOfOp(const OpTimes& times, int64_t step, const Work& work) {
  const auto found = times.find({step, work.op});
  if (found == times.end() || found->second[work.step.host] <= 0) return std::nullopt;
  std::vector<double> values = found->second;
  std::erase(values, 0);
  if (values.size() < 2) return std::nullopt;
  return std::min(UsualOf(std::move(values)) / found->second[work.step.host], 1.0);
}

// Makes a host compute no longer in any step than the median of the others. A late host's input and
// Python are stalls, which have repairs of their own.
Repair EvenOutCompute(const Facts& facts, const Host* only, std::string cause) {
  const Capture& capture = facts.capture;
  auto factors = std::make_shared<std::vector<std::vector<float>>>();
  for (const Host& host : capture.hosts) factors->emplace_back(host.ledger.size(), 1);
  Repair repair = {.cause = std::move(cause), .fit = Repair::kExact};
  for (const JointStep& step : capture.steps) {
    std::vector<std::pair<int64_t, const HostStep*>> members;
    for (const HostStep& member : capture.MembersOf(step))
      members.emplace_back(capture[member].Sum(kComputingAnywhere), &member);
    std::ranges::sort(members);
    if (members.size() < 2) continue;
    std::vector<double> all_ps;
    all_ps.reserve(members.size());
    for (const auto& [ps, member] : members) all_ps.push_back(static_cast<double>(ps));
    const double usual_ps = UsualOf(std::move(all_ps));
    double most_ps = 0;
    for (const auto& [ps, member] : members) {
      if (static_cast<double>(ps) <= usual_ps ||
          (only != nullptr && &capture.HostOf(*member) != only))
        continue;
      (*factors)[member->host][member->index] =
          static_cast<float>(usual_ps / static_cast<double>(ps));
      most_ps = static_cast<double>(ps) - usual_ps;
    }
    if (step.is_steady) repair.ledger_ps += most_ps / static_cast<double>(capture.steady_count);
  }
  repair.most_ps = repair.ledger_ps;
  repair.change = [factors, &capture,
                   times = std::make_shared<const OpTimes>(TimeOps(facts))](const Work& work) {
    const double factor =
        kComputingAnywhere.Has(work.kind) ? (*factors)[work.step.host][work.step.index] : 1;
    return Effect{
        factor == 1 ? 1 : FactorOfOp(*times, capture[work.step].number(), work).value_or(factor)};
  };
  return repair;
}

// Lateness that the medians hide, as it comes in few steps or from another host in each. It is one
// host's if that causes twice as much of it as all others.
std::vector<Claim> FindOccasionalLateness(const Facts& facts, bool of_one_host) {
  const Capture& capture = facts.capture;
  Lateness all;
  int64_t late_steps = 0;
  for (const Pace& pace : facts.paces.all) {
    all += pace.lateness;
    late_steps += pace.late_steps;
  }
  if (facts.paces.has_straggler || late_steps < 2 ||
      Percent(all.waited_ps, capture.mean_step_ps * static_cast<double>(capture.steps.size())) <
          kWorthFixingPercent)
    return {};
  const Pace& worst = *std::ranges::max_element(
      facts.paces.all, {}, [](const Pace& pace) { return pace.lateness.waited_ps; });
  if ((3 * worst.lateness.waited_ps >= 2 * all.waited_ps) != of_one_host) return {};
  const Lateness& lateness = of_one_host ? worst.lateness : all;
  const absl::string_view reason = ReasonOf(lateness, *worst.host, capture);
  const auto late_hosts =
      std::ranges::count_if(facts.paces.all, [](const Pace& pace) { return pace.late_steps > 0; });
  return {
      {{.severity = Severity::kWarning,
        .message = absl::StrCat(
            of_one_host ? absl::StrCat("Host ", worst.host->name, " is late")
                        : absl::StrCat(Counted(late_hosts, "host"), " take turns at being late,"),
            " in ", of_one_host ? worst.late_steps : late_steps, " of ",
            Counted(std::ssize(capture.steps), "step"), ". The others wait ",
            HumanPs(lateness.waited_ps), " in all, mostly because of ", WordingOfReason(reason),
            "."),
        .subject = of_one_host ? worst.host->name : "",
        .evidence = {.table = "hosts", .sort_by = "late_steps"}},
       reason,
       Claim::kAlways,
       EvenOutCompute(facts, of_one_host ? worst.host : nullptr,
                      of_one_host ? "slower compute on " + worst.host->name
                                  : "uneven compute among the hosts")}};
}

std::vector<Claim> FindStraggler(const Facts& facts) {
  const Paces& paces = facts.paces;
  if (!paces.has_straggler) return FindOccasionalLateness(facts, true);
  const Pace& pace = paces.all[0];
  const absl::string_view reason = pace.late_steps > 0
                                       ? ReasonOf(pace.lateness, *pace.host, facts.capture)
                                   : paces.is_slow_outside_ops ? "python"
                                                               : "compute";
  return {{{.severity = Severity::kWarning,
            .message = absl::StrCat(
                "Host ", pace.host->name, " holds up the others: it ",
                paces.is_slow_outside_ops ? "needs " : "computes for ", HumanPs(paces.slowest_ps),
                paces.is_slow_outside_ops ? " a step outside collectives" : " a step", ", against ",
                HumanPs(paces.others_ps), " on the others.",
                pace.late_steps > 0 ? absl::StrCat(" They wait for it in ", pace.late_steps, " of ",
                                                   Counted(pace.steps, "step"), ", because of ",
                                                   WordingOfReason(reason), ".")
                                    : ""),
            .subject = pace.host->name,
            .evidence = {"hosts", {{"host", pace.host->name}}}},
           reason,
           Claim::kAlways,
           EvenOutCompute(facts, pace.host, "slower compute on " + pace.host->name)}};
}

std::vector<Claim> FindBubble(const Facts& facts) {
  // The first stage may wait in a collective instead, so this is the stage that waits longest.
  std::vector<double> by_host(facts.capture.hosts.size());
  for (const JointStep& step : facts.capture.steps) {
    for (const HostStep member : facts.capture.MembersOf(step)) {
      if (step.is_steady)
        by_host[member.host] += static_cast<double>(facts.capture[member].Sum({Cause::kPipeline})) /
                                static_cast<double>(facts.capture.steady_count);
    }
  }
  const double ps = by_host.empty() ? 0 : std::ranges::max(by_host);
  if (ps <= 0) return {};
  // A stage whose neighbours were not profiled has its waits for them as work.
  const double factor = facts.capture.hosts.size() == 1 ? 0 : 1;
  return {{{.message = absl::StrCat("A stage of the pipeline spends ", HumanPs(ps), " of a ",
                                    HumanPs(facts.capture.steady_step_ps),
                                    " step waiting for its neighbours and their transfers."),
            .subject = "the pipeline's bubble",
            .evidence = {"collectives"}},
           "",
           Claim::kIfItPays,
           Repair{"the pipeline's bubble",
                  [factor](const Work& work) {
                    return work.kind == Cause::kPipeline ? Effect{factor, true} : Effect();
                  },
                  ps, ps, "Twice as many micro-batches halve the bubble, and very many remove it.",
                  0.5, Repair::kExact}}};
}

}  // namespace

std::vector<ProfileRule> HostRules() {
  return {
      {{"straggler",
        absl::StrCat("A host needs ", kStragglerFactor, " times as long as the others, and ",
                     HumanPs(kLateMarginPs), " more. Or they wait for it now and then, for ",
                     kWorthFixingPercent, "% of the time."),
        {{"input",
          "Check that host's shard of the data and its path to the storage, and prefetch deeper."},
         {"python",
          "Its ops are not the cause. Check its input, its logging and checkpoints, and what else "
          "runs on that machine."},
         {"compute",
          "Check that its shard of the work is no larger, and whether its devices are throttled or "
          "shared."},
         {"device",
          "Check whether its devices are throttled, shared or faulty, or replace that machine."}}},
       FindStraggler},
      {{"changing_straggler",
        "The same, but the hosts take turns at being late.",
        {{"",
          "No one machine is at fault. Even out the work of each step: balance the batches' "
          "lengths, prefetch deeper, and log or collect garbage in the same step on all hosts."}}},
       [](const Facts& facts) { return FindOccasionalLateness(facts, false); }},
      {{"pipeline_bubble",
        "The stages of a pipeline wait for each other's sends and receives, and the repair pays.",
        {{"",
          "Use more, smaller micro-batches or an interleaved schedule, and give the stages equal "
          "work."}}},
       FindBubble},
  };
}

}  // namespace tbforge::profile
