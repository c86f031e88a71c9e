#include "compare/measurement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

// Neighbouring steps share the machine's state, so a long capture is little surer than a short one.
constexpr size_t kMostIndependentSamples = 10;
// Chance puts the ranks of two sides this many standard deviations apart once in a hundred times.
constexpr double kRankDeviations = 2.33;

bool IsFirstOfHost(const Table& steps, size_t row) {
  return row == 0 || steps.At(row - 1, "host") != steps.At(row, "host");
}

// A percentage in the thousands is hard to read, and a factor in the thousands says only that the
// baseline was next to nothing.
std::string DescribeGrowth(std::optional<double> percent) {
  constexpr double kMostAsPercent = 900;
  constexpr double kMostFactor = 1000;
  if (!percent) return "";
  if (*percent < kMostAsPercent)
    return absl::StrCat(" (", *percent > 0 ? "+" : "", HumanPercent(*percent), ")");
  const double factor = 1 + *percent / 100;
  return factor < kMostFactor ? absl::StrCat(" (", std::lround(factor), " times as much)") : "";
}

}  // namespace

Measurement MeanOf(absl::Span<const double> values) {
  if (values.empty()) return {};
  const auto count = static_cast<double>(values.size());
  Measurement mean = {.samples = values.size()};
  for (const double value : values) mean.value += value;
  mean.value /= count;
  for (const double value : values) {
    mean.variance += (value - mean.value) * (value - mean.value) / std::max(count - 1, 1.0);
  }
  return mean;
}

double Noise(const Measurement& base, const Measurement& next) {
  const auto squared_error = [&](const Measurement& one) {
    return one.variance /
           static_cast<double>(std::clamp<size_t>(one.samples, 1, kMostIndependentSamples));
  };
  return kStandardDeviations * std::sqrt(squared_error(base) + squared_error(next));
}

bool RanksDiffer(absl::Span<const double> base, absl::Span<const double> next) {
  // This is Mann and Whitney's statistic: the share of all pairs in which the new step is longer.
  double wins = 0;
  for (const double value : next) {
    const auto ties = std::ranges::equal_range(base, value);
    wins += static_cast<double>(ties.begin() - base.begin()) + static_cast<double>(ties.size()) / 2;
  }
  const double lead = std::abs(wins / static_cast<double>(base.size() * next.size()) - 0.5);
  const auto m = static_cast<double>(std::min(base.size(), kMostIndependentSamples));
  const auto n = static_cast<double>(std::min(next.size(), kMostIndependentSamples));
  return lead == 0.5 || lead > kRankDeviations * std::sqrt((m + n + 1) / (12 * m * n));
}

std::optional<double> Change::percent() const {
  return base.value > 0 ? std::optional(100 * delta() / base.value) : std::nullopt;
}

bool Change::Exceeds(const Threshold& threshold) const {
  const auto [low, high] = std::minmax(base.value, next.value);
  if (high <= low * threshold.factor || high - low <= threshold.floor) return false;
  return base.steps.empty() || next.steps.empty() ? high - low > Noise(base, next)
                                                  : RanksDiffer(base.steps, next.steps);
}

std::string Change::Describe(Unit unit) const {
  return absl::StrCat("from ", HumanValue(base.value, unit), " to ", HumanValue(next.value, unit),
                      unit == Unit::kPercent ? "" : DescribeGrowth(percent()));
}

std::string Change::DescribeSpread() const {
  if (base.steps.empty() || next.steps.empty()) return "";
  const auto describe = [](const std::vector<double>& steps) {
    return absl::StrCat(HumanMicros(steps[steps.size() / 4]), " to ",
                        HumanMicros(steps[steps.size() - 1 - steps.size() / 4]), " (",
                        Counted(std::ssize(steps), "step"), ")");
  };
  return absl::StrCat(" The middle half of the steps took ", describe(base.steps), " before, and ",
                      describe(next.steps), " now.");
}

StepStatistics::StepStatistics(const Report& report, const Report& other)
    : report_(report), steps_(report.FindTable("steps")) {
  const double own = report.FindFigure("batches_per_step").value_or(1);
  if (own != other.FindFigure("batches_per_step").value_or(1)) batches_ = own;
  const Table* code = report.FindTable("host_time");
  for (size_t row = 0; code != nullptr && row < code->size() && !has_python_stacks_; ++row)
    has_python_stacks_ =
        code->At(row, "kind").text() != "annotation" && code->At(row, "location").known();
}

std::vector<double> StepStatistics::Values(absl::string_view column) const {
  std::vector<double> values;
  for (const size_t row : report_.steps.rows) {
    // The pause before the first step is unknown. As 0, it would favour a short capture.
    if (column == "gap_us" && IsFirstOfHost(*steps_, row)) continue;
    if (const auto value = steps_->At(row, column).number()) values.push_back(*value / batches_);
  }
  return values;
}

std::vector<double> StepStatistics::ValuesOutsideOps(bool with_pause) const {
  std::vector<double> values;
  for (const size_t row : report_.steps.rows) {
    const auto part = [&](absl::string_view column) { return steps_->At(row, column).number(); };
    const std::optional<double> pause = with_pause ? part("gap_us") : 0;
    if (pause && part("duration_us") && part("compute_us"))
      values.push_back((*pause + *part("duration_us") - *part("compute_us")) / batches_);
  }
  return values;
}

std::optional<Measurement> StepStatistics::Figure(absl::string_view name) const {
  const auto figure = std::ranges::find(report_.figures, name, &tbforge::Figure::name);
  if (figure == report_.figures.end() || !std::isfinite(figure->value)) return std::nullopt;
  const bool is_per_step = !figure->column.empty() || absl::EndsWith(name, "_per_step");
  const double value =
      is_per_step && name != "batches_per_step" ? figure->value / batches_ : figure->value;
  if (absl::StartsWith(name, "mean_")) {
    Measurement mean = Mean(figure->column).value_or(Measurement());
    mean.value = value;
    return mean;
  }
  std::vector<double> steps = Values(figure->column);
  if (steps.empty()) return Measurement{value};
  std::ranges::sort(steps);
  return Measurement{.value = value, .samples = steps.size(), .steps = std::move(steps)};
}

std::optional<Measurement> StepStatistics::Mean(absl::string_view column) const {
  const std::vector<double> values = Values(column);
  if (values.empty()) return std::nullopt;
  return MeanOf(values);
}

std::optional<Change> ChangeOfFigure(const StepStatistics& base, const StepStatistics& next,
                                     absl::string_view name) {
  const std::optional<Measurement> before = base.Figure(name);
  const std::optional<Measurement> after = next.Figure(name);
  return before && after ? std::optional(Change{*before, *after}) : std::nullopt;
}

}  // namespace tbforge::compare
