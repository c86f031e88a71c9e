#include "numerics/derive.h"

#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "report/topics.h"

namespace tbforge::numerics {

void DeriveJudgedReport(std::shared_ptr<const Trace> trace, Recorder recorder, size_t max_tags,
                        WorkerPool& pool, Report& report) {
  report.wall_time = trace->wall_time;
  if (trace->executions() == 0) {
    report.subtitle = recorder.headline.empty() ? "No traced step" : recorder.headline;
    const pb::Verdict verdict = trace->verdict.value_or(pb::Verdict());
    AddVerdict(verdict, recorder, report);
    if (trace->verdict && verdict.kind() == pb::Verdict::HEALTHY) AddNonFiniteCount(0, report);
    return;
  }
  Selection all = {std::vector<size_t>(trace->tensors.size())};
  std::iota(all.tensors.begin(), all.tensors.end(), 0);
  DeriveReport(View(std::move(trace), std::move(recorder), all), max_tags, pool, report);
}

void DeriveReport(const View& view, size_t max_tags, WorkerPool& pool, Report& report) {
  const Survey survey = TakeSurvey(view, pool);
  AddDiagnosis(view, survey, report);
  AddTables(view, survey, report);
  report.graph.graph_def = view.trace().graph_def;
  if (view.tensors().empty()) return;

  AddTopics({[&](Report& part) { AddSeries(view, survey, max_tags, pool, part); },
             [&](Report& part) { AddHeatMap(view, survey, pool, part); },
             [&](Report& part) { AddHistograms(view, survey, max_tags / 4, part); }},
            pool, report);
}

}  // namespace tbforge::numerics
