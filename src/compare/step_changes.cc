#include "compare/step_changes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "base/statistics.h"
#include "base/units.h"
#include "compare/cause.h"
#include "compare/function_order.h"
#include "compare/op_changes.h"
#include "compare/tracer_doubt.h"
#include "model/cause.h"
#include "model/clock.h"

namespace tbforge::compare {
namespace {

using profile::Cause;

// The user's functions are told apart. Of other causes the subject may change while the cause
// stays, as when a graph is launched in place of its kernels.
struct LedgerKey {
  bool operator<(const LedgerKey& other) const {
    return std::tie(cause, function, order) < std::tie(other.cause, other.function, other.order);
  }

  Cause cause;
  absl::string_view function;
  size_t order = 0;
};

Cause CauseNamed(absl::string_view name) {
  for (size_t cause = 0; cause < profile::kCauseCount; ++cause) {
    if (WordingOf(static_cast<Cause>(cause)).name == name) return static_cast<Cause>(cause);
  }
  return Cause::kUnknown;
}

// What a profile can name is no change of the job: neither its ops, nor its code if only one side
// has stacks.
LedgerKey KeyOf(const Table& ledger, size_t row, bool names_code, const FunctionOrder& order) {
  const Cause cause = CauseNamed(ledger.At(row, "cause").text());
  const absl::string_view subject = ledger.At(row, "subject").text();
  if (cause == Cause::kCode && names_code)
    return {cause, subject, order.Of(subject, ledger.At(row, "location").text())};
  if (cause == Cause::kUnknown && !names_code) return {Cause::kCode, ""};
  return {profile::kComputing.Has(cause) ? Cause::kCompute : cause, ""};
}

// A shorter pause hardly moves the mean, and the step is then the one that `report` gives.
constexpr double kLeastPauseShare = 0.01;

// The steady steps. A profile does not show the pause before its first step, so where the others
// have one, that step would make a short profile seem faster than a long one.
absl::flat_hash_set<size_t> ComparedSteps(const StepStatistics& profile, const Table& steps) {
  const std::vector<size_t>& rows = profile.report().steps.rows;
  const bool has_pauses = Median(profile.Values("gap_us")).value_or(0) >
                          kLeastPauseShare * Median(profile.Values("wall_us")).value_or(0);
  absl::flat_hash_set<size_t> compared;
  for (const size_t row : rows) {
    if (!has_pauses || steps.At(row, "gap_us").known()) compared.insert(row);
  }
  return compared;
}

// The ledger of one profile's mean step.
class MeanLedger {
 public:
  struct Entry {
    std::vector<double> steps_us;  // Of the steps that have it.
    double longest_us = 0;
    absl::string_view location;  // That of its longest row.
  };

  MeanLedger(const StepStatistics& profile, const StepStatistics& other, bool names_code)
      : names_code_(names_code), order_(profile.report(), other.report()) {
    const Table* steps = profile.report().FindTable("steps");
    const Table* ledger = profile.report().FindTable("ledger");
    if (steps == nullptr || ledger == nullptr) return;
    const absl::flat_hash_set<size_t> compared = ComparedSteps(profile, *steps);
    // Both tables have the steps in one order. Numbers may repeat, so a step ends once it adds up.
    size_t end = 0;
    for (size_t step = 0; step < steps->size(); ++step) {
      const double wall_us = steps->At(step, "wall_us").number().value_or(0);
      const double rounding_us = 1e-7 + 1e-12 * wall_us;
      const size_t first = end;
      for (double rest_us = wall_us; rest_us > rounding_us && end < ledger->size() &&
                                     ledger->At(end, "step") == steps->At(step, "step") &&
                                     ledger->At(end, "host") == steps->At(step, "host");
           ++end)
        rest_us -= ledger->At(end, "time_us").number().value_or(0);
      if (compared.contains(step)) AddStep(*ledger, first, end, profile.batches());
    }
    std::ranges::sort(steps_us_);
  }

  const std::map<LedgerKey, Entry>& entries() const { return entries_; }
  const std::vector<double>& steps_us() const { return steps_us_; }  // In rising order.

  // Its time in each step, in rising order.
  std::vector<double> TimesOf(const LedgerKey& key) const {
    const auto found = entries_.find(key);
    std::vector<double> times =
        found == entries_.end() ? std::vector<double>() : found->second.steps_us;
    times.resize(steps_us_.size());
    std::ranges::sort(times);
    return times;
  }

 private:
  void AddStep(const Table& ledger, size_t first, size_t end, double batches) {
    std::map<Entry*, double> own_us;
    double& step_us = steps_us_.emplace_back();
    for (size_t row = first; row < end; ++row) {
      const double us = ledger.At(row, "time_us").number().value_or(0) / batches;
      Entry& entry = entries_[KeyOf(ledger, row, names_code_, order_)];
      own_us[&entry] += us;
      step_us += us;
      if (us <= entry.longest_us) continue;
      entry.longest_us = us;
      entry.location = ledger.At(row, "location").text();
    }
    for (const auto& [entry, us] : own_us) entry->steps_us.push_back(us);
  }

  bool names_code_;
  FunctionOrder order_;
  std::map<LedgerKey, Entry> entries_;
  std::vector<double> steps_us_;
};

// One slow step widens the noise of a mean, but hardly moves the ranks. The steps must be sorted.
bool RanksConfirm(const Change& means, const std::vector<double>& base,
                  const std::vector<double>& next) {
  const double shift = Median(next).value_or(0) - Median(base).value_or(0);
  return shift * means.delta() > 0 && RanksDiffer(base, next);
}

struct CauseChange : Change {
  LedgerKey key;
  absl::string_view location;
  std::optional<Change> medians;  // Where the ranks confirm the change.

  bool IsSignificant(const Threshold& threshold) const {
    return Exceeds(threshold) || (medians && medians->Exceeds(threshold) &&
                                  Change{{base.value}, {next.value}}.Exceeds(threshold));
  }

  // It follows "time was spent".
  std::string phrase() const {
    return key.function.empty() ? std::string(WordingOf(key.cause).phrase)
                                : absl::StrCat("in ", key.function);
  }
};

// The largest change first, in either direction.
std::vector<CauseChange> ChangesByCause(const MeanLedger& base, const MeanLedger& next) {
  std::map<LedgerKey, absl::string_view> locations;
  for (const MeanLedger* side : {&next, &base}) {
    for (const auto& [key, entry] : side->entries()) locations.try_emplace(key, entry.location);
  }
  std::vector<CauseChange> changes;
  changes.reserve(locations.size());
  for (const auto& [key, location] : locations) {
    const std::vector<double> before = base.TimesOf(key);
    const std::vector<double> after = next.TimesOf(key);
    const Change means = {MeanOf(before), MeanOf(after)};
    changes.push_back({means, key, location});
    if (RanksConfirm(means, before, after))
      changes.back().medians = {{*Median(before)}, {*Median(after)}};
  }
  std::ranges::stable_sort(changes, std::greater(),
                           [](const Change& change) { return std::abs(change.delta()); });
  return changes;
}

// "20.1 ms less waiting for input, 3.50 ms less launching work and 200 us more on all else"
std::string ListCauses(const std::vector<CauseChange>& changes, double step_delta_us) {
  constexpr size_t kMostNamed = 3;
  constexpr double kLeastNamedShare = 0.05;
  constexpr double kLeastRestShare = 0.005;  // A smaller rest is lost in three digits.
  const auto amount = [](double us) {
    return absl::StrCat(HumanMicros(std::abs(us)), us > 0 ? " more " : " less ");
  };
  std::vector<std::string> parts;
  double rest_us = step_delta_us;
  for (const CauseChange& change : absl::MakeConstSpan(changes).subspan(0, kMostNamed)) {
    if (!parts.empty() && std::abs(change.delta()) < kLeastNamedShare * std::abs(step_delta_us))
      break;
    parts.push_back(amount(change.delta()) + change.phrase());
    rest_us -= change.delta();
  }
  if (std::abs(rest_us) >= kLeastRestShare * std::abs(step_delta_us))
    parts.push_back(amount(rest_us) + "on all else");
  if (parts.size() == 1) return parts[0];
  return absl::StrCat(absl::StrJoin(parts.begin(), parts.end() - 1, ", "), " and ", parts.back());
}

Table CauseTable(const std::vector<CauseChange>& changes, double step_us,
                 const TracerDoubt& tracer) {
  constexpr size_t kMostLeadingRows = 6;
  Table table = MakeTimeChanges(
      {.name = "cause_changes",
       .title = "Why the step changed",
       .description = "The ledgers of the mean steady step, the largest change first. The rows add "
                      "up to the change of the step.",
       .columns = {{"spent"}},
       .overview_rows = kMostLeadingRows,
       .keys = {"cause", "subject", "location"},
       .leads = true},
      {{"location"}, {"cause", Unit::kNone, true}, {"subject", Unit::kNone, true}});
  for (const CauseChange& change : changes) {
    const bool exceeds = change.IsSignificant(kPartThreshold.For(step_us));
    AddTimeChange({change.phrase()}, change,
                  change.key.cause == Cause::kCompute ? exceeds : tracer.Weigh(change, exceeds),
                  table,
                  {TextOrUnknown(change.location), WordingOf(change.key.cause).name,
                   TextOrUnknown(change.key.function)});
  }
  return table;
}

// What `record` has timed, if both sides have that and it is not what was traced.
std::optional<Change> ChangeByClock(const StepStatistics& base, const StepStatistics& next,
                                    const Change& traced) {
  const std::optional<Measurement> before = base.Figure("unprofiled_step_us");
  const std::optional<Measurement> after = next.Figure("unprofiled_step_us");
  if (!before || !after) return std::nullopt;
  const Change timed = {{before->value / base.batches()}, {after->value / next.batches()}};
  const bool differs = profile::DiffersFromClock(traced.base.value, timed.base.value) ||
                       profile::DiffersFromClock(traced.next.value, timed.next.value);
  return differs ? std::optional(timed) : std::nullopt;
}

}  // namespace

bool CompareLedgers(const StepStatistics& base, const StepStatistics& next, const OpComparison& ops,
                    Report& diff) {
  const TracerDoubt tracer(base, next);
  const MeanLedger before(base, next, !tracer.exists());
  const MeanLedger after(next, base, !tracer.exists());
  if (before.entries().empty() || after.entries().empty()) return false;
  const Change step = {MeanOf(before.steps_us()), MeanOf(after.steps_us())};
  const std::vector<CauseChange> changes = ChangesByCause(before, after);
  diff.tables.push_back(CauseTable(changes, std::max(step.base.value, step.next.value), tracer));

  const std::string span = step.Describe(Unit::kMicros);
  const bool has_one_offs =
      base.report().FindFigure("one_off_us") || next.report().FindFigure("one_off_us");
  const std::optional<Change> by_clock = ChangeByClock(base, next, step);
  const std::string mean =
      absl::StrCat(has_one_offs ? "Apart from start-up and compiling, the" : "The",
                   by_clock ? " mean traced step " : " mean step ");
  const std::string timed =
      by_clock ? absl::StrCat(". Without the profiler it went ", by_clock->Describe(Unit::kMicros))
               : "";
  const bool is_large = Change{{step.base.value}, {step.next.value}}.Exceeds(kTimeThreshold);
  if (!tracer.Weigh(step, is_large).has_value()) {
    diff.subtitle = absl::StrCat(mean, "went ", span,
                                 ", but the profiler slowed the two sides down differently");
    return false;
  }
  if (!is_large) {
    diff.subtitle = absl::StrCat(mean, "stayed about the same: it went ", span, timed);
    return false;
  }
  const bool is_significant =
      step.Exceeds(kTimeThreshold) || RanksConfirm(step, before.steps_us(), after.steps_us());
  diff.subtitle = absl::StrCat(mean, step.delta() > 0 ? "rose " : "fell ", span, ": ",
                               ListCauses(changes, step.delta()));
  if (!is_significant) {
    diff.subtitle += ". The steps vary so much that this may be chance";
  } else if (changes[0].key.cause == Cause::kCompute && ops.basis() == Basis::kStepMeans) {
    if (const std::string leading = LeadingOps(ops); !leading.empty())
      absl::StrAppend(&diff.subtitle, ". ", leading);
  }
  diff.subtitle += timed;
  return is_significant;
}

}  // namespace tbforge::compare
