#include "compare/measurement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

bool IsFirstOfHost(const Table& steps, size_t row) {
  return row == 0 || steps.At(row - 1, "host") != steps.At(row, "host");
}

std::string SignedPercent(double percent) {
  return absl::StrCat(percent > 0 ? "+" : "", HumanPercent(percent));
}

}  // namespace

double Noise(const Measurement& base, const Measurement& next) {
  const auto squared_error = [&](const Measurement& one) {
    return one.variance /
           static_cast<double>(std::clamp<size_t>(one.samples, 1, kMostIndependentSamples));
  };
  return kStandardErrors * std::sqrt(squared_error(base) + squared_error(next));
}

std::optional<double> Change::percent() const {
  return base.value > 0 ? std::optional(100 * delta() / base.value) : std::nullopt;
}

bool Change::Exceeds(const Threshold& threshold) const {
  const auto [low, high] = std::minmax(base.value, next.value);
  return high > low * threshold.factor && high - low > std::max(threshold.floor, Noise(base, next));
}

std::string Change::Describe(Unit unit) const {
  const std::optional<double> share = unit == Unit::kPercent ? std::nullopt : percent();
  return absl::StrCat("from ", HumanValue(base.value, unit), " to ", HumanValue(next.value, unit),
                      share ? absl::StrCat(" (", SignedPercent(*share), ")") : "");
}

std::vector<double> StepStatistics::Values(absl::string_view column) const {
  std::vector<double> values;
  for (const size_t row : report_.steps.rows) {
    // The pause before the first step is unknown. As 0, it would favour a short capture.
    if (column == "gap_us" && IsFirstOfHost(*steps_, row)) continue;
    if (const auto value = steps_->At(row, column).number()) values.push_back(*value);
  }
  return values;
}

std::optional<Measurement> StepStatistics::Figure(absl::string_view name) const {
  const auto figure = std::ranges::find(report_.figures, name, &tbforge::Figure::name);
  if (figure == report_.figures.end()) return std::nullopt;
  std::vector<double> deviations = Values(figure->column);
  const size_t count = deviations.size();
  // Of two steps, nothing tells which is the odd one.
  if (count < 3) return Measurement{figure->value};
  for (double& deviation : deviations) deviation = std::abs(deviation - figure->value);
  constexpr double kStddevPerMedianDeviation = 1.4826;
  const double stddev = kStddevPerMedianDeviation * *Median(std::move(deviations));
  return Measurement{figure->value, stddev * stddev, count};
}

std::optional<Measurement> StepStatistics::Mean(absl::string_view column) const {
  const std::vector<double> values = Values(column);
  if (values.empty()) return std::nullopt;
  const auto count = static_cast<double>(values.size());
  Measurement mean = {.samples = values.size()};
  for (const double value : values) mean.value += value;
  mean.value /= count;
  for (const double value : values) {
    mean.variance += (value - mean.value) * (value - mean.value) / std::max(count - 1, 1.0);
  }
  return mean;
}

std::optional<Change> ChangeOfFigure(const StepStatistics& base, const StepStatistics& next,
                                     absl::string_view name) {
  const std::optional<Measurement> before = base.Figure(name);
  const std::optional<Measurement> after = next.Figure(name);
  return before && after ? std::optional(Change{*before, *after}) : std::nullopt;
}

}  // namespace tbforge::compare
