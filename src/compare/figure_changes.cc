#include "compare/figure_changes.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "compare/cause.h"
#include "compare/memory_changes.h"
#include "compare/op_changes.h"
#include "compare/rules.h"
#include "compare/tracer_doubt.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

constexpr Threshold kRateThreshold = {.factor = kTimeThreshold.factor};
constexpr Threshold kPercentThreshold = {.floor = 5};  // In points.

Threshold ThresholdOfUnit(Unit unit) {
  switch (unit) {
    case Unit::kMicros:
      return kTimeThreshold;
    case Unit::kBytes:
      return kMemoryThreshold;
    case Unit::kPercent:
      return kPercentThreshold;
    case Unit::kNone:
    case Unit::kIdentifier:
      return {};
    default:
      return kRateThreshold;
  }
}

bool IsAmong(absl::string_view name, std::initializer_list<absl::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

// The figures that make a finding when they change.
bool IsCost(absl::string_view figure) {
  return IsAmong(figure, {"step_time_us", "step_period_us", "device_time_us", "execution_time_us",
                          "input_wait_percent", "peak_memory_bytes", "program_peak_bytes",
                          "retraces", "recompilations", "nonfinite_values"});
}

// Work divided by the time of a step.
bool IsRate(absl::string_view figure) {
  return IsAmong(figure,
                 {"flops_per_s", "flop_utilization_percent", "model_flop_utilization_percent"});
}

// Unknown for a figure that is neither good nor bad, such as a count of FLOPs.
std::optional<bool> IsWorse(absl::string_view figure, const Change& change) {
  if (IsRate(figure)) return change.delta() < 0;
  if (IsCost(figure) || IsAmong(figure, {"mean_step_period_us", "steady_step_us", "stall_percent",
                                         "peak_reserved_bytes"}))
    return change.delta() > 0;
  return std::nullopt;
}

// Says which changes of figures are significant.
class FigureJudge {
 public:
  FigureJudge(const StepStatistics& base, const StepStatistics& next, bool has_step_changed)
      : tracer_(base, next), has_step_changed_(has_step_changed) {
    bool has_time = false;
    for (const absl::string_view name : {"step_time_us", "step_period_us", "execution_time_us"}) {
      const std::optional<Change> time = ChangeOfFigure(base, next, name);
      has_time |= time.has_value();
      may_rates_change_ |= time && tracer_.Weigh(*time, time->Exceeds(kTimeThreshold)) == true;
    }
    const std::optional<Change> work = ChangeOfFigure(base, next, "matmul_flops_per_step");
    may_rates_change_ |=
        has_step_changed || !has_time || (work && work->Exceeds({.factor = kWorkFactor}));
  }

  // Nothing where the two profiles cannot tell.
  std::optional<bool> IsSignificant(const Figure& figure, const Change& change) const {
    // Estimates, and what happens once, have no spread to hold a change against.
    if (IsAmong(figure.name, {"predicted_step_us", "profiler_overhead_us", "one_off_us",
                              "replay_error_percent"}))
      return std::nullopt;
    // A rate is as noisy as the time that it is made of.
    const bool exceeds = figure.name == "steady_step_us"
                             ? has_step_changed_
                             : change.Exceeds(ThresholdOfUnit(figure.unit)) &&
                                   (may_rates_change_ || !IsRate(figure.name));
    if (figure.unit == Unit::kMicros && figure.name != "device_time_us")
      return tracer_.Weigh(change, exceeds);
    const bool is_share_of_step =
        IsRate(figure.name) ||
        IsAmong(figure.name, {"stall_percent", "input_wait_percent", "device_busy_percent"});
    if (is_share_of_step && tracer_.matters() && !(exceeds && may_rates_change_))
      return std::nullopt;
    return exceeds;
  }

 private:
  TracerDoubt tracer_;
  bool has_step_changed_;
  bool may_rates_change_ = false;
};

// The period holds the step, so it is news only where the step did not change the same way.
bool RepeatsStepTime(const StepStatistics& base, const StepStatistics& next,
                     absl::string_view figure, const Change& change) {
  if (figure != "step_period_us") return false;
  const std::optional<Change> step = ChangeOfFigure(base, next, "step_time_us");
  return step && step->Exceeds(kTimeThreshold) && (step->delta() > 0) == (change.delta() > 0);
}

Finding FigureFinding(const Figure& figure, const Change& change) {
  const bool is_worse = change.delta() > 0;
  return (is_worse ? kRegression : kImprovement)
      .Raise({.severity = is_worse ? Severity::kWarning : Severity::kInfo,
              .message = absl::StrCat(figure.label, is_worse ? " rose " : " fell ",
                                      change.Describe(figure.unit), "."),
              .subject = figure.name});
}

}  // namespace

void CompareFigures(const StepStatistics& base, const StepStatistics& next, const OpComparison& ops,
                    bool has_step_changed, Report& diff) {
  // The rows differ in unit, so each value comes both as a number and in words.
  Table table({.name = "figure_changes",
               .title = "Figures",
               .columns = {{"name", Unit::kNone, true},
                           {"figure"},
                           {"before"},
                           {"after"},
                           {"base", Unit::kNone, true},
                           {"new", Unit::kNone, true},
                           {"delta", Unit::kNone, true},
                           kChangePercent,
                           {"significant"},
                           {"is_worse", Unit::kNone, true}},
               .overview_rows = 20});
  const FigureJudge judge(base, next, has_step_changed);
  bool has_told_cause = false;
  std::vector<Figure> figures = next.report().figures;
  for (const Figure& figure : base.report().figures) {
    if (!next.Figure(figure.name)) figures.push_back(figure);
  }
  for (const Figure& figure : figures) {
    const auto value_in = [&](const StepStatistics& side) {
      const std::optional<Measurement> measured = side.Figure(figure.name);
      return measured ? std::optional(measured->value) : std::nullopt;
    };
    const std::optional<double> before = value_in(base);
    const std::optional<double> after = value_in(next);
    const auto in_words = [&](std::optional<double> value) {
      return value ? std::optional(HumanValue(*value, figure.unit)) : std::nullopt;
    };
    const std::optional<Change> change = ChangeOfFigure(base, next, figure.name);
    const std::optional<bool> is_significant =
        change ? judge.IsSignificant(figure, *change) : std::nullopt;
    const bool has_ratio = figure.unit != Unit::kPercent && figure.unit != Unit::kIdentifier;
    table.AddRow({figure.name, figure.label, in_words(before), in_words(after), before, after,
                  change ? change->delta() : Cell(),
                  change && has_ratio ? change->percent() : std::nullopt, is_significant,
                  is_significant == true ? IsWorse(figure.name, *change) : std::nullopt});
    if (is_significant == true && IsCost(figure.name) &&
        !RepeatsStepTime(base, next, figure.name, *change)) {
      diff.findings.push_back(FigureFinding(figure, *change));
      if (figure.unit == Unit::kMicros)
        absl::StrAppend(&diff.findings.back().message, change->DescribeSpread(),
                        std::exchange(has_told_cause, true) ? "" : LikelyCause(base, next, ops));
    }
  }
  diff.tables.push_back(std::move(table));
}

}  // namespace tbforge::compare
