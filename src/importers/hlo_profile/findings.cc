#include "importers/hlo_profile/findings.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "importers/hlo_profile/accounting.h"
#include "importers/hlo_profile/thresholds.h"

namespace tbforge::hlo_profile {
namespace {

constexpr size_t kMaxFindingsPerCode = 10;

const Rule kHloTotalMismatch = {
    "hlo_total_mismatch",
    absl::StrCat("Warning: rows exceed their total by over ", 100 * (kMaxRowsOverTotal - 1),
                 "%, or a printed share does not fit it."),
    {{"",
      "Lines may be repeated, edited or mixed with those of another process. Give each process its "
      "own log."}}};
const Rule kHloUnaccountedTime = {
    "hlo_unaccounted_time",
    absl::StrCat("Rows miss over ", 100 * kNotableGap, "% of an execution of ", kNotableMicros,
                 " us or more."),
    {{"",
      "Unless lines are missing from the log, this is time between instructions, such as launching "
      "kernels on a GPU."}}};
const Rule kHloSlowFirstExecution = {
    "hlo_slow_first_execution",
    absl::StrCat("A module's first execution took ", kNotableMicros, " us or more, and ",
                 kSlowStartFactor, " times its later ones."),
    {{"", "It weighs on sums and means. Look at a later one with tbforge query -step N."}}};

// Empty if the rows fit their total.
std::string Mismatch(const ComputationAccount& account) {
  const auto total = static_cast<double>(account.computation->total().cycles());
  if (account.row_cycles > total * kMaxRowsOverTotal) {
    return absl::StrCat("its rows add up to ", HumanNumber(account.row_cycles),
                        " cycles, more than its total of ", HumanNumber(total));
  }
  for (const RowAccount& row : account.rows) {
    const double share = 100 * static_cast<double>(row.row->cycles()) / std::max(total, 1.0);
    if (row.row->has_percent() && std::abs(share - row.row->percent()) > kMaxShareError) {
      return absl::StrCat(row.instruction->name(), " has ", HumanPercent(share),
                          " of its total but is printed with ", HumanPercent(row.row->percent()));
    }
  }
  return "";
}

class Checker {
 public:
  explicit Checker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void Check(const ExecutionAccount& execution) {
    for (const ComputationAccount& account : execution.computations) {
      const pb::HloLog::Computation& computation = *account.computation;
      const auto add = [&](Finding finding) {
        finding.message =
            absl::StrCat("In the report at line ", computation.line(), ", ", finding.message, ".");
        finding.subject = computation.name();
        finding.step = execution.number;
        Add(std::move(finding));
      };
      if (std::string mismatch = Mismatch(account); !mismatch.empty()) {
        diagnostics_.Note("computations have rows that do not agree with their total");
        add(kHloTotalMismatch.Raise(
            {.severity = Severity::kWarning, .message = std::move(mismatch)}));
      }
      if (!account.is_outermost) continue;
      const double usec = computation.total().usec();
      const auto cycles = static_cast<double>(computation.total().cycles());
      if (usec >= kNotableMicros && account.row_cycles < (1 - kNotableGap) * cycles) {
        add(kHloUnaccountedTime.Raise(
            {.message = absl::StrCat("no row accounts for ",
                                     HumanPercent(100 - 100 * account.row_cycles / cycles),
                                     " of the ", HumanMicros(usec))}));
      }
      Module& module = modules_[account.module];
      if (module.micros.empty()) module.first_execution = execution.number;
      module.micros.push_back(usec);
    }
  }

  std::vector<Finding> Finish() && {
    for (const auto& [name, module] : modules_) {
      if (module.micros.size() < 2 || name.empty()) continue;
      const double first = module.micros.front();
      const double later = *Median({module.micros.begin() + 1, module.micros.end()});
      if (first < kNotableMicros || first < kSlowStartFactor * later) continue;
      Add(kHloSlowFirstExecution.Raise(
          {.message = absl::StrCat("Execution ", module.first_execution,
                                   ", the first of its module, took ", HumanMicros(first),
                                   "; later ones take ", HumanMicros(later), "."),
           .subject = std::string(name),
           .step = module.first_execution}));
    }
    std::ranges::stable_sort(findings_, std::greater(), &Finding::severity);
    return std::move(findings_);
  }

 private:
  struct Module {
    int64_t first_execution = 0;
    std::vector<double> micros;
  };

  void Add(Finding finding) {
    if (++counts_[finding.code] <= kMaxFindingsPerCode) findings_.push_back(std::move(finding));
  }

  Diagnostics& diagnostics_;
  std::map<absl::string_view, Module> modules_;
  std::map<std::string, size_t> counts_;
  std::vector<Finding> findings_;
};

}  // namespace

Rules AllRules() { return {&kHloTotalMismatch, &kHloUnaccountedTime, &kHloSlowFirstExecution}; }

std::vector<Finding> FindProblems(const pb::HloLog& log, Diagnostics& diagnostics) {
  Checker checker(diagnostics);
  ForEachExecution(log,
                   [&checker](const ExecutionAccount& execution) { checker.Check(execution); });
  return std::move(checker).Finish();
}

}  // namespace tbforge::hlo_profile
