#include "compare/regression.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "compare/op_changes.h"
#include "compare/program_cost.h"

namespace tbforge::compare {
namespace {

constexpr absl::string_view kStepTime = "step_time_us";
constexpr absl::string_view kMeanPeriod = "mean_step_period_us";
constexpr absl::string_view kDeviceTime = "device_time_us";
constexpr auto kRegressionFigures = std::to_array<absl::string_view>(
    {kStepTime, "step_period_us", kMeanPeriod, kDeviceTime, "execution_time_us"});

// A CPU that is shared, or that changes its clock, does not keep the middle half of its steps this
// close together.
constexpr double kSteadySpread = 0.01;
// Which step counts as the fastest. It is not the very first, so that a long profile gains nothing.
constexpr double kFastestQuantile = 0.05;

// The values of the steps in rising order.
class Sample {
 public:
  explicit Sample(std::vector<double> values) : values_(std::move(values)) {
    std::ranges::sort(values_);
  }

  double Quantile(double share) const {
    if (values_.empty()) return 0;
    const double place = share * static_cast<double>(values_.size() - 1);
    return values_[static_cast<size_t>(share > 0.5 ? std::ceil(place) : place)];
  }
  double median() const { return Quantile(0.5); }
  double spread() const { return Quantile(0.75) - Quantile(0.25); }
  Measurement mean() const { return MeanOf(values_); }

  // One slow step may be chance, or a checkpoint that comes once an hour.
  Sample WithoutSlowest() const {
    return Sample({values_.begin(), values_.end() - (values_.size() > 1 ? 1 : 0)});
  }

 private:
  std::vector<double> values_;
};

// The pause before the first step is unknown. As 0, it would favour a short profile.
double UnseenPauseMicros(const StepStatistics& profile) {
  const size_t steps = profile.report().steps.rows.size();
  return steps == 0 ? 0 : Sample(profile.Values("gap_us")).median() / static_cast<double>(steps);
}

bool IsSteady(const StepStatistics& profile) {
  if (profile.Figure(kDeviceTime)) return true;  // An accelerator is the job's own.
  const Sample compute(profile.Values("compute_us"));
  return compute.spread() <= kSteadySpread * compute.median();
}

class RegressionJudge {
 public:
  RegressionJudge(const StepStatistics& base, const StepStatistics& next, double limit_percent,
                  WorkerPool& pool)
      : base_(base), next_(next), limit_percent_(limit_percent), ops_(base, next, pool) {
    if (!IsSteady(base) || !IsSteady(next)) cost_ = CompareProgramCost(ops_.changes());
  }

  FigureVerdict Judge(absl::string_view figure, Change change) const {
    if (figure == kMeanPeriod) {
      change.base.value += UnseenPauseMicros(base_);
      change.next.value += UnseenPauseMicros(next_);
    }
    FigureVerdict verdict = cost_                   ? AtEqualSpeed(figure, change)
                            : figure == kMeanPeriod ? MeanByTheClock(change)
                                                    : MedianByTheClock(change);
    verdict.figure = figure;
    if (verdict.result == CheckResult::kPassed && verdict.reason.empty()) return verdict;
    verdict.reason = absl::StrCat(
        std::ranges::find(next_.report().figures, figure, &Figure::name)->label,
        change.delta() > 0 ? " rose " : " went ", change.Describe(Unit::kMicros), verdict.reason,
        verdict.result == CheckResult::kPassed ? "" : change.DescribeSpread());
    return verdict;
  }

 private:
  bool IsTooMuch(double rise_us, const Change& change) const {
    return 100 * rise_us / change.base.value > limit_percent_;
  }
  std::string TheLimit() const { return "--max-regression " + HumanPercent(limit_percent_); }
  FigureVerdict FailByTheClock(const Change& change) const {
    return {
        {}, CheckResult::kFailed, change.percent(), absl::StrCat(", more than ", TheLimit(), ".")};
  }

  FigureVerdict MedianByTheClock(const Change& change) const {
    if (!IsTooMuch(change.delta(), change)) return {{}, CheckResult::kPassed, change.percent()};
    double explained_us = 0;
    for (const OpChange& op : ops_.changes()) explained_us += op.is_significant ? op.delta_us : 0;
    if (change.Exceeds({}) || IsTooMuch(explained_us, change)) return FailByTheClock(change);
    return {{},
            CheckResult::kUnanswered,
            change.percent(),
            ", but the steps vary so much that this may be chance."};
  }

  // Stalls widen the spread of the new steps, so only the baseline's says what chance can do.
  FigureVerdict MeanByTheClock(const Change& change) const {
    const Sample before(base_.Values("wall_us"));
    const Sample after(next_.Values("wall_us"));
    const auto part_of_slowest = [](const Sample& steps) {
      return steps.mean().value - steps.WithoutSlowest().mean().value;
    };
    const double usual_us = change.delta() - part_of_slowest(after) + part_of_slowest(before);
    if (!IsTooMuch(std::max(change.delta(), usual_us), change))
      return {{}, CheckResult::kPassed, change.percent()};
    const Measurement usual = before.WithoutSlowest().mean();
    const double least_us = std::min(change.delta(), usual_us);
    if (IsTooMuch(least_us, change) && least_us > Noise(usual, usual))
      return FailByTheClock(change);
    return {{},
            CheckResult::kUnanswered,
            change.percent(),
            IsTooMuch(least_us, change)
                ? ", but the steps vary so much that this may be chance."
                : ", but a single slow step decides that, and the profile does not show how often "
                  "one comes."};
  }

  // The rise of the time outside the ops, at the baseline's speed. That time may or may not follow
  // the machine's speed: Python does, and a disk does not.
  Range RiseOutsideOps(absl::string_view figure) const {
    const Sample before(base_.ValuesOutsideOps(figure != kStepTime));
    const Sample after(next_.ValuesOutsideOps(figure != kStepTime));
    const auto [fast, slow] = std::minmax({1.0, cost_->machine_factor});
    if (figure != kMeanPeriod)
      return {after.Quantile(0.25) / slow - before.median(),
              after.median() / fast - before.median()};
    // What delays the ops of a step can as well fall between them.
    const double delay_us = Sample(next_.Values("compute_us")).spread() / 2;
    const auto rise = [&](const Sample& from, const Sample& to, double factor) {
      return (to.mean().value - delay_us) / factor - from.mean().value;
    };
    return {rise(before, after.WithoutSlowest(), slow),
            std::max(rise(before, after, fast),
                     rise(before.WithoutSlowest(), after.WithoutSlowest(), fast))};
  }

  bool IsExplainedBy(double factor, const Change& change) const {
    return std::isfinite(factor) && factor > 0 &&
           !IsTooMuch(change.next.value / factor - change.base.value, change);
  }

  // Other load only adds time, so the fastest steps show what the job can do.
  bool DoFastestStepsKeepPace(const Change& change) const {
    const Sample before(base_.Values("wall_us"));
    const Sample after(next_.Values("wall_us"));
    return IsExplainedBy(
        after.median() / after.Quantile(kFastestQuantile) * before.Quantile(0.75) / before.median(),
        change);
  }

  // A library or a setting can slow every op too, so a slower machine needs a second witness. This
  // gives the words for one, or nothing.
  absl::string_view WitnessOfSlowerMachine(const Change& change) const {
    if (DoFastestStepsKeepPace(change)) return "the fastest steps kept the baseline's pace";
    const double op_factor =
        Sample(next_.Values("compute_us")).median() / Sample(base_.Values("compute_us")).median();
    const double python_factor = Sample(next_.ValuesOutsideOps(true)).median() /
                                 Sample(base_.ValuesOutsideOps(true)).median();
    if (std::isfinite(python_factor) && IsExplainedBy(std::min(python_factor, op_factor), change))
      return "the code between them slowed down as much";
    return "";
  }

  FigureVerdict AtEqualSpeed(absl::string_view figure, const Change& change) const {
    const Sample compute(base_.Values("compute_us"));
    const double ops_us = std::min(figure == kMeanPeriod ? compute.mean().value : compute.median(),
                                   change.base.value);
    const Range outside = RiseOutsideOps(figure);
    // An op that is slow in most steps but not in all may only wait for fresh pages of memory,
    // which in equal PyTorch jobs makes some ops ten times as slow.
    Range single = cost_->rise_of_single_ops;
    if (DoFastestStepsKeepPace(change)) single.least = std::min(single.least, 0.0);
    const double least_us = (cost_->rise_of_work.least + single.least) * ops_us + outside.least;
    const double most_us =
        std::max((cost_->rise_of_work.most + single.most) * ops_us + outside.most, least_us);
    const double least = 100 * least_us / change.base.value;
    const double most = 100 * most_us / change.base.value;
    const bool is_slower_by_clock = IsTooMuch(change.delta(), change);
    const bool is_measured = cost_->is_machine_measured;
    const std::string machine = absl::StrCat(
        "unchanged ops took ", HumanNumber(cost_->machine_factor), " times as long as before");

    if (least > limit_percent_) {
      // More work need not take longer, as when it runs on a core that was idle.
      if (is_slower_by_clock ||
          (is_measured && change.next.value / cost_->machine_factor > change.base.value))
        return {{},
                CheckResult::kFailed,
                least,
                absl::StrCat(". At the speed of the baseline's machine it rose by ",
                             HumanPercent(least), " or more, past ", TheLimit(), ".")};
      return {{},
              CheckResult::kUnanswered,
              least,
              absl::StrCat(", although its work calls for ", HumanPercent(least),
                           " more. The machine may have been faster.")};
    }
    if (most > limit_percent_)
      return {{},
              CheckResult::kUnanswered,
              change.percent(),
              absl::StrCat(". The machine's speed varied, and at an equal speed the change lies "
                           "between ",
                           HumanPercent(least), " and ", HumanPercent(most), ".")};
    if (!is_slower_by_clock) return {{}, CheckResult::kPassed, change.percent()};
    if (const absl::string_view witness = WitnessOfSlowerMachine(change);
        is_measured && !witness.empty())
      return {{},
              CheckResult::kPassed,
              most,
              absl::StrCat(", but the machine was slower: ", machine, ", and ", witness, ".")};
    return {{},
            CheckResult::kUnanswered,
            change.percent(),
            is_measured ? absl::StrCat(", and ", machine,
                                       ". That may be the machine, or a library or setting.")
                        : ". The machine's speed varied, and too few ops have counted and "
                          "unchanged work to measure it."};
  }

  const StepStatistics& base_;
  const StepStatistics& next_;
  const double limit_percent_;
  const OpComparison ops_;
  std::optional<ProgramCost> cost_;  // Absent if the clock can be trusted.
};

}  // namespace

std::vector<FigureVerdict> JudgeRegression(const StepStatistics& base, const StepStatistics& next,
                                           double limit_percent) {
  if (base.Figure(kDeviceTime).has_value() != next.Figure(kDeviceTime).has_value() &&
      base.Figure(kStepTime) && next.Figure(kStepTime))
    return {{.figure = kDeviceTime, .reason = "Only one side has the time of its devices."}};
  WorkerPool this_thread(1);
  const RegressionJudge judge(base, next, limit_percent, this_thread);
  std::vector<FigureVerdict> verdicts;
  for (const absl::string_view figure : kRegressionFigures) {
    const std::optional<Change> change = ChangeOfFigure(base, next, figure);
    if (change && change->percent()) {
      verdicts.push_back(judge.Judge(figure, *change));
    } else if (!change && base.Figure(figure)) {
      verdicts.push_back({.figure = figure,
                          .reason = absl::StrCat("The baseline has ", figure,
                                                 ", which is unknown for this profile.")});
    }
  }
  return verdicts;
}

}  // namespace tbforge::compare
