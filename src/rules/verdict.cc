#include "rules/verdict.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "capture/capture.h"
#include "capture/replay/replay.h"
#include "frameworks/framework.h"

namespace tbforge::profile {
namespace {

std::vector<Claim> GatherClaims(const Facts& facts, Diagnostics& diagnostics) {
  constexpr size_t kMostOfOneCode = 20;
  std::vector<Claim> all;
  for (const ProfileRule& rule : ProfileRules()) {
    std::vector<Claim> claims = rule.find(facts);
    if (claims.size() > kMostOfOneCode) {
      diagnostics.Note(absl::StrCat(rule.code, " findings left out after the ", kMostOfOneCode,
                                    " largest; the tables have them all"),
                       std::ssize(claims) - int64_t{kMostOfOneCode});
      claims.resize(kMostOfOneCode);
    }
    for (Claim& claim : claims) {
      claim.finding = rule.Raise(std::move(claim.finding), claim.advice_key,
                                 TraitsOf(facts.capture.framework).name);
      all.push_back(std::move(claim));
    }
  }
  return all;
}

// A better fit outweighs a tenth of the saving, which is about the replay's own uncertainty.
std::pair<bool, double> Merit(const Repair& repair, double saving_ps) {
  return {repair.fit != Repair::kLastResort, saving_ps * std::pow(1.1, repair.fit)};
}

// Takes the best repair, makes it, and asks again. Without graphs, as in files of format versions 1
// and 2, a saving is the cause's time in the ledger.
class Ranker {
 public:
  Ranker(const Facts& facts, std::vector<Claim>& claims)
      : facts_(facts), claims_(claims), scenario_(facts.unprofiled), step_ps_(facts.step_ps) {
    for (size_t i = 0; i < claims.size(); ++i) {
      if (claims[i].repair && IsWorthFixing(claims[i].repair->most_ps, facts.step_ps))
        open_.push_back(i);
    }
  }

  // The `finding` of each is the index of its claim. It decides on the claims of kIfItPays too.
  std::vector<Opportunity> Rank() {
    std::vector<Opportunity> rows;
    while (!open_.empty()) {
      std::optional<Opportunity> best;
      for (const size_t index : open_) {
        Claim& claim = claims_[index];
        const double saving_ps = SavingOf(*claim.repair);
        if (!Pays(*claim.repair, saving_ps)) continue;
        if (rows.empty() && claim.standing == Claim::kIfItPays) claim.standing = Claim::kAlways;
        if (!best || Merit(*claim.repair, saving_ps) >
                         Merit(*claims_[best->finding].repair, best->saving_ps))
          best = {index, claim.repair->cause, saving_ps, saving_ps * claim.repair->least_share,
                  claim.repair->assumes};
      }
      if (!best) break;
      const Repair& repair = *claims_[best->finding].repair;
      if (!rows.empty() && !repair.later_cause.empty()) best->cause = repair.later_cause;
      if (facts_.replay.holds()) facts_.replay.Apply(repair.change, scenario_);
      step_ps_ -= best->saving_ps;
      std::erase(open_, best->finding);
      rows.push_back(*std::move(best));
    }
    return rows;
  }

  double step_ps() const { return step_ps_; }

 private:
  // The profiler's cost is only an estimate. Where it is large, it must not talk away a stall that
  // the ledger shows.
  bool Pays(const Repair& repair, double saving_ps) const {
    const double measured_ps = facts_.capture.steady_step_ps;
    const bool is_in_doubt =
        measured_ps > 1.5 * facts_.step_ps && IsWorthFixing(repair.ledger_ps, measured_ps);
    return IsWorthFixing(saving_ps, is_in_doubt ? facts_.step_ps / 2 : facts_.step_ps);
  }

  double SavingOf(const Repair& repair) {
    if (!facts_.replay.holds()) return std::min(repair.ledger_ps, step_ps_);
    trial_ = scenario_;
    facts_.replay.Apply(repair.change, trial_);
    return step_ps_ - facts_.replay.StepPs(trial_);
  }

  const Facts& facts_;
  std::vector<Claim>& claims_;
  std::vector<size_t> open_;
  Replay::Scenario scenario_;
  Replay::Scenario trial_;
  double step_ps_;
};

}  // namespace

const std::vector<ProfileRule>& ProfileRules() {
  static const auto* const rules = [] {
    auto* all = new std::vector<ProfileRule>();
    for (const auto rules_of :
         {DoubtRules, StallRules, HostRules, CompilationRules, StepRules, OpRules, SlowKernelRules})
      std::ranges::move(rules_of(), std::back_inserter(*all));
    return all;
  }();
  return *rules;
}

Verdict Judge(const Facts& facts, Diagnostics& diagnostics) {
  std::vector<Claim> claims = GatherClaims(facts, diagnostics);
  Verdict verdict;
  Ranker ranker(facts, claims);
  std::vector<Opportunity> rows = ranker.Rank();
  if (facts.replay.holds()) verdict.predicted_step_ps = ranker.step_ps();
  if (facts.replay.holds() || facts.capture.measured.graphs().empty()) verdict.opportunities = rows;

  for (size_t i = 0; i < claims.size(); ++i) {
    const auto row = std::ranges::find(rows, i, &Opportunity::finding) - rows.begin();
    if (row < std::ssize(verdict.opportunities)) {
      verdict.opportunities[row].finding = verdict.findings.size();
      claims[i].finding.saving_us = rows[row].saving_ps / kPsPerUs;
    } else if (claims[i].standing != Claim::kAlways) {
      continue;
    }
    verdict.findings.push_back(std::move(claims[i].finding));
  }
  return verdict;
}

}  // namespace tbforge::profile
