// The parts of a Report, each from a view of a trace that has at least one execution.
#pragma once

#include "report/report.h"
#include "tensor_tracer/survey.h"
#include "tensor_tracer/view.h"

namespace tbforge::tensor_tracer {

// The subtitle, figures, findings, and notes on how far the data can be trusted.
void AddDiagnosis(const View& view, const Survey& survey, Report& report);

void AddTables(const View& view, const Survey& survey, Report& report);

// At most `max_tags` series, with histograms and the heat map.
void AddCharts(const View& view, const Survey& survey, int max_tags, Report& report);

}  // namespace tbforge::tensor_tracer
