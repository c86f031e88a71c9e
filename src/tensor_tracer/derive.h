// The parts of a Report, each from a view of a trace that has at least one execution.
#pragma once

#include <cstddef>

#include "base/worker_pool.h"
#include "report/report.h"
#include "tensor_tracer/survey.h"
#include "tensor_tracer/view.h"

namespace tbforge::tensor_tracer {

// The subtitle, figures, findings, and notes on how far the data can be trusted.
void AddDiagnosis(const View& view, const Survey& survey, Report& report);

void AddTables(const View& view, const Survey& survey, Report& report);

// These need at least one tensor in the view. Each notes what it leaves out.
void AddSeries(const View& view, const Survey& survey, size_t budget, WorkerPool& pool,
               Report& report);
void AddHistograms(const View& view, const Survey& survey, size_t max_tags, Report& report);
void AddHeatMap(const View& view, const Survey& survey, WorkerPool& pool, Report& report);

}  // namespace tbforge::tensor_tracer
