// The views of a capture. Each adds its tables, series and figures to a Report. A large table
// computes its rows only when they are read, and keeps the capture alive for that.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "capture/capture.h"
#include "capture/replay/replay.h"
#include "report/report.h"
#include "report/table.h"
#include "rules/facts.h"

namespace tbforge::profile {

using SharedCapture = std::shared_ptr<const Capture>;

// All of them, with the findings and the headline.
void Present(const SharedCapture& shared, WorkerPool& pool, Report& report);

void PresentSteps(const SharedCapture& capture, Report& report);
void PresentLedger(const SharedCapture& capture, Report& report);
void PresentStepCharts(const Capture& capture, Report& report);
void PresentThroughput(const Capture& capture, Report& report);
void PresentHostTime(const Facts& facts, Report& report);
void PresentInputPipeline(const Facts& facts, Report& report);
void PresentHosts(const Facts& facts, Report& report);
// Returns the scope that is worth a headline, if there is one.
std::string PresentScopes(const SharedCapture& capture, Report& report);
void PresentCodeLines(const Capture& capture, Report& report);
void PresentOps(const SharedCapture& capture, Report& report);
void PresentOpTypes(const SharedCapture& capture, Report& report);
void PresentFunctions(const Facts& facts, Report& report);
void PresentCompilations(const Capture& capture, Report& report);
void PresentDevices(const Capture& capture, Report& report);
void PresentCollectives(const Facts& facts, Report& report);
void PresentKernels(const SharedCapture& capture, Report& report);
void PresentPrograms(const Capture& capture, Report& report);
// The table `critical_path`, and the timeline with that path in it.
void PresentCriticalPath(const Capture& capture, absl::Span<const PathPiece> path, Report& report);
void PresentTimeline(const Capture& capture, absl::Span<const PathPiece> path, Report& report);
// The findings, `opportunities` and the prediction. It returns the headline's sentences on them.
std::string PresentVerdict(const Facts& facts, Report& report);

MeasuredSteps DescribeSteps(const Capture& capture);
// "load_batch", "aten::mm" or "launching work"
std::string NameOfWork(const Capture& capture, const PathPiece& piece);

// Adds the figure if it is known.
inline void AddFigure(Report& report, absl::string_view name, absl::string_view label, Unit unit,
                      std::optional<double> value, absl::string_view steps_column = "") {
  if (value)
    report.figures.push_back(
        {std::string(name), std::string(label), unit, *value, std::string(steps_column)});
}

inline double Micros(double ps) { return ps / kPsPerUs; }
inline std::optional<double> Micros(std::optional<double> ps) {
  return ps ? std::optional(*ps / kPsPerUs) : std::nullopt;
}

}  // namespace tbforge::profile
