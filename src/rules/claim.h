// What a rule says of a profile. A claim becomes a finding and, if its repair pays, a row of
// `opportunities` as well.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "capture/replay/replay.h"
#include "model/cause.h"
#include "report/report.h"
#include "report/rule.h"
#include "rules/facts.h"

namespace tbforge::profile {

struct Repair {
  std::string cause;  // In a few words: "waiting for input".
  Change change;

  // What the ledger or the ops give the cause in the mean step, and the most that it could save.
  double ledger_ps = 0;
  double most_ps = 0;

  // If the gain depends on kernels that have not run yet: what the change takes for granted, and
  // the share of it that the cautious end of the range counts on. A saving never falls faster than
  // its change does, so that end needs no replay of its own.
  absl::string_view assumes;
  double least_share = 1;

  // Of two repairs that save about the same, the one that names its cure more exactly comes first.
  // A last resort comes after all others.
  enum Fit : uint8_t { kLastResort, kGeneral, kSpecific, kExact } fit = kGeneral;

  // What it is called below another repair, which may have removed something that `cause` names.
  std::string later_cause;
};

// The repair that takes away all time of these kinds.
inline Repair RemovalOf(const Facts& facts, CauseSet kinds, Repair::Fit fit, std::string cause) {
  const Stall all = facts.Sum(kinds);
  return {.cause = std::move(cause),
          .change = Without(kinds),
          .ledger_ps = all.idle_ps,
          .most_ps = all.work_ps,
          .fit = fit};
}

struct Claim {
  enum Standing : uint8_t {
    kAlways,
    kIfItPays,  // It is a finding only if its repair, made first, is worth the while.
    kOnlyAsRow,
  };

  Finding finding;               // The rule fills in the code and the advice.
  absl::string_view advice_key;  // See Rule::Advice.
  Standing standing = kAlways;
  std::optional<Repair> repair;
};

struct ProfileRule : Rule {
  // The most important claim comes first.
  std::vector<Claim> (*find)(const Facts& facts) = nullptr;
};

// The rules of each file.
std::vector<ProfileRule> DoubtRules();
std::vector<ProfileRule> StallRules();
std::vector<ProfileRule> CompilationRules();
std::vector<ProfileRule> HostRules();
std::vector<ProfileRule> StepRules();
std::vector<ProfileRule> OpRules();
std::vector<ProfileRule> SlowKernelRules();

}  // namespace tbforge::profile
