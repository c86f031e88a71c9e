#include "numerics/derive.h"

#include "report/topics.h"

namespace tbforge::numerics {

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
