// The parts of a Report, each from a view of a trace that has at least one execution.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "base/worker_pool.h"
#include "numerics/survey.h"
#include "numerics/view.h"
#include "report/report.h"

namespace tbforge::numerics {

// Makes the whole Report of a trace that has a verdict.
void DeriveJudgedReport(std::shared_ptr<const Trace> trace, Recorder recorder, size_t max_tags,
                        WorkerPool& pool, Report& report);

// Adds all of them. `max_tags` limits the series and histograms.
void DeriveReport(const View& view, size_t max_tags, WorkerPool& pool, Report& report);

// Adds the subtitle, the figures and the findings.
void AddDiagnosis(const View& view, const Survey& survey, Report& report);

// Adds the finding and the table of a verdict.
void AddVerdict(const pb::Verdict& verdict, const Recorder& recorder, Report& report);

void AddNonFiniteCount(int64_t count, Report& report);

void AddTables(const View& view, const Survey& survey, Report& report);

// These need at least one tensor in the view. Each notes what it leaves out.
void AddSeries(const View& view, const Survey& survey, size_t budget, WorkerPool& pool,
               Report& report);
void AddHistograms(const View& view, const Survey& survey, size_t max_tags, Report& report);
void AddHeatMap(const View& view, const Survey& survey, WorkerPool& pool, Report& report);

}  // namespace tbforge::numerics
