#include "compare/measurement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "export/wording.h"
#include "query/op_summary.h"

namespace tbforge::compare {
namespace {

double DurationAt(const Table& steps, size_t row) {
  return steps.At(row, "duration_us").number().value_or(0);
}

std::string MainStepName(const Table& steps) {
  std::map<absl::string_view, double> us_by_name;
  for (size_t row = 0; row < steps.size(); ++row) {
    us_by_name[steps.At(row, "name").text()] += DurationAt(steps, row);
  }
  const auto main = std::ranges::max_element(us_by_name, {}, [](auto& sum) { return sum.second; });
  return main == us_by_name.end() ? "" : std::string(main->first);
}

// Numbers start again with each epoch, so hosts match by number and by how often it has come up.
std::vector<size_t> SlowestRows(const Table& steps, absl::string_view name) {
  std::map<std::pair<absl::string_view, double>, int> uses;
  std::map<std::pair<double, int>, size_t> slowest;
  for (size_t row = 0; row < steps.size(); ++row) {
    if (steps.At(row, "name").text() != name) continue;
    const double number = steps.At(row, "step").number().value_or(0);
    const int use = ++uses[{steps.At(row, "host").text(), number}];
    size_t& best = slowest.try_emplace({number, use}, row).first->second;
    if (DurationAt(steps, row) > DurationAt(steps, best)) best = row;
  }
  std::vector<size_t> rows;
  rows.reserve(slowest.size());
  for (const auto& [step, row] : slowest) rows.push_back(row);
  return rows;
}

size_t CountExecutions(const Report& report) {
  const Table* table = report.FindTable("hlo_computations");
  std::set<std::optional<double>> executions;
  for (size_t row = 0; table != nullptr && row < table->size(); ++row) {
    executions.insert(table->At(row, "execution").number());
  }
  return executions.size();
}

bool IsFirstOfHost(const Table& steps, size_t row) {
  return row == 0 || steps.At(row - 1, "host") != steps.At(row, "host");
}

absl::string_view ColumnBehind(absl::string_view figure) {
  if (figure == "step_time_us") return "duration_us";
  if (figure == "step_period_us") return "period_us";
  return figure == "device_time_us" ? "device_busy_us" : "";
}

std::string SignedPercent(double percent) {
  return absl::StrCat(percent > 0 ? "+" : "", HumanPercent(percent));
}

}  // namespace

double Noise(const Measurement& base, const Measurement& next) {
  // Neighbouring steps share the machine's state, so a long capture is little surer than a short.
  constexpr size_t kMostIndependentSamples = 10;
  constexpr double kStandardErrors = 3;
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

Profile::Profile(const Report& report) : report_(report), steps_(report.FindTable("steps")) {
  if (steps_ == nullptr) {
    step_count_ = CountExecutions(report);
    return;
  }
  step_name_ = MainStepName(*steps_);
  rows_ = SlowestRows(*steps_, step_name_);
  step_count_ = steps_->size();
}

std::vector<double> Profile::Values(absl::string_view column) const {
  std::vector<double> values;
  for (const size_t row : rows_) {
    // The pause before the first step is unknown. As 0, it would favour a short capture.
    if (column == "gap_us" && IsFirstOfHost(*steps_, row)) continue;
    if (const auto value = steps_->At(row, column).number()) values.push_back(*value);
  }
  return values;
}

std::optional<Measurement> Profile::Figure(absl::string_view name) const {
  const std::optional<double> value = report_.FindFigure(name);
  if (!value) return std::nullopt;
  std::vector<double> deviations = Values(ColumnBehind(name));
  const size_t count = deviations.size();
  // Of two steps, nothing tells which is the odd one.
  if (count < 3) return Measurement{*value};
  for (double& deviation : deviations) deviation = std::abs(deviation - *value);
  constexpr double kStddevPerMedianDeviation = 1.4826;
  const double stddev = kStddevPerMedianDeviation * query::Median(std::move(deviations));
  return Measurement{*value, stddev * stddev, count};
}

std::optional<Measurement> Profile::Mean(absl::string_view column) const {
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

std::optional<Change> ChangeOfFigure(const Profile& base, const Profile& next,
                                     absl::string_view name) {
  const std::optional<Measurement> before = base.Figure(name);
  const std::optional<Measurement> after = next.Figure(name);
  return before && after ? std::optional(Change{*before, *after}) : std::nullopt;
}

}  // namespace tbforge::compare
