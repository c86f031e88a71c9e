#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "importers/hlo_profile/cost_graph.h"
#include "importers/hlo_profile/log_reader.h"
#include "importers/hlo_profile/summary.h"
#include "query/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace hlo_profile = tbforge::hlo_profile;
  const absl::string_view text(reinterpret_cast<const char*>(data), size);
  tbforge::MayHoldLines(text, hlo_profile::kReportMarks);
  tbforge::Report report;
  const auto log = hlo_profile::ParseLog(text, "log", report.diagnostics, [](absl::string_view) {});
  if (log.executions().empty()) return 0;
  hlo_profile::Summarize(log, report);
  if (const auto graph = hlo_profile::ToCostGraph(log); graph.ok())
    tbforge::query::Exercise(*graph);
  return 0;
}
