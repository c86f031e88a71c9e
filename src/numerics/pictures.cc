#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/units.h"
#include "numerics/derive.h"

namespace tbforge::numerics {
namespace {

constexpr size_t kMaxHeatRows = 5000;
constexpr size_t kMaxHeatSteps = 1000;
constexpr size_t kMaxHistogramSteps = 100;  // What TensorBoard keeps.

size_t DivideUp(size_t count, size_t by) { return (count + by - 1) / by; }

// The worst magnitude of each run of `row_span` tensors in `count` executions from `first` on.
std::vector<float> HeatColumn(const View& view, size_t first, size_t count, size_t row_span) {
  std::vector<float> worst = view.LargestMagnitudes(first);
  for (size_t execution = first + 1; execution < first + count; ++execution) {
    std::ranges::transform(worst, view.LargestMagnitudes(execution), worst.begin(),
                           [](float a, float b) { return Worse(a, b); });
  }
  if (row_span == 1) return worst;
  std::vector<float> rows(DivideUp(worst.size(), row_span), View::kUnknownMagnitude);
  for (size_t i = 0; i < worst.size(); ++i)
    rows[i / row_span] = Worse(rows[i / row_span], worst[i]);
  return rows;
}

// The map is stored by rows, so enough columns to fill a cache line are written together.
void FillHeatMap(const View& view, size_t row_span, size_t step_span, WorkerPool& pool,
                 HeatMap& map) {
  constexpr size_t kBatch = 16;
  const size_t width = map.steps.size();
  map.values.resize(map.rows.size() * width);
  pool.ForEachBatch(width, kBatch, [&](size_t left, size_t right) {
    std::vector<std::vector<float>> columns(right - left);
    for (size_t i = 0; i < columns.size(); ++i) {
      const size_t first = (left + i) * step_span;
      columns[i] =
          HeatColumn(view, first, std::min(step_span, view.steps().size() - first), row_span);
    }
    for (size_t row = 0; row < map.rows.size(); ++row) {
      float* cell = &map.values[row * width + left];
      for (const std::vector<float>& column : columns) *cell++ = column[row];
    }
  });
}

}  // namespace

void AddHistograms(const View& view, const Survey& survey, size_t max_tags, Report& report) {
  const Trace& trace = view.trace();
  if (trace.distributions.empty()) return;
  const size_t tensors =
      std::min(survey.ranking.size(), std::max<size_t>(1, max_tags / trace.cores.size()));
  const std::set<size_t> chosen(survey.ranking.begin(),
                                survey.ranking.begin() + static_cast<ptrdiff_t>(tensors));
  // Room is left for the first bad execution and the one before it.
  const size_t stride = DivideUp(trace.executions(), kMaxHistogramSteps - 2);
  const size_t first_bad = survey.origin ? survey.origin->execution : 0;
  std::map<std::tuple<size_t, int64_t, size_t>, const Distribution*> kept;
  for (const Distribution& one : trace.distributions) {
    const bool is_due = one.execution % stride == 0 || first_bad - one.execution <= 1;
    if (is_due && chosen.contains(one.tensor) && !one.buckets.empty()) {
      kept.try_emplace({one.tensor, one.core, one.execution}, &one);
    }
  }
  for (const auto& [key, one] : kept) {
    const std::string core = trace.cores.size() > 1 ? absl::StrCat("/core_", one->core) : "";
    report.histograms.push_back({absl::StrCat("values/", view.ChartName(one->tensor), core),
                                 view.steps()[one->execution], one->buckets});
  }
  if (tensors < survey.ranking.size() || stride > 1) {
    report.diagnostics.Note(
        absl::StrFormat("TensorBoard gets histograms for %d of %d tensors, for one step in %d and "
                        "the first bad one",
                        tensors, survey.ranking.size(), stride));
  }
}

void AddHeatMap(const View& view, const Survey& survey, WorkerPool& pool, Report& report) {
  const size_t tensors = view.tensors().size();
  const size_t executions = view.steps().size();
  const size_t row_span = DivideUp(tensors, kMaxHeatRows);
  const size_t step_span = DivideUp(executions, kMaxHeatSteps);
  HeatMap map = {
      .tag = "health/heat_map",
      .title = view.magnitude_name().empty()
                   ? "Tensors with NaN or infinity, by step"
                   : absl::StrCat("The ", view.magnitude_name(), " of each tensor, by step")};
  for (size_t i = 0; i < tensors; i += row_span) {
    const size_t others = std::min(row_span, tensors - i) - 1;
    map.rows.push_back(view.ChartName(view.tensors()[i]));
    if (others > 0) absl::StrAppend(&map.rows.back(), " and ", others, " more");
  }
  for (size_t i = 0; i < executions; i += step_span) map.steps.push_back(view.steps()[i]);
  if (survey.origin) {
    map.steps[survey.origin->execution / step_span] = view.steps()[survey.origin->execution];
  }
  FillHeatMap(view, row_span, step_span, pool, map);
  if (row_span > 1 || step_span > 1) {
    report.diagnostics.Note(absl::StrCat("a cell of the heat map shows the worst of ",
                                         Counted(static_cast<int64_t>(row_span), "tensor"),
                                         " over ",
                                         Counted(static_cast<int64_t>(step_span), "step")));
  }
  report.heat_maps.push_back(std::move(map));
}

}  // namespace tbforge::numerics
