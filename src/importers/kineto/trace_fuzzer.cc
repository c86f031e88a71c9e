// Takes a trace through its reader, every analysis and the Report.
#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/strings/string_view.h"
#include "analysis/analysis.h"
#include "analysis/measure.h"
#include "importers/kineto/timeline.h"
#include "model/timeline.h"
#include "profile/partial.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace profile = tbforge::profile;
  tbforge::WorkerPool pool(1);
  tbforge::Diagnostics diagnostics;
  auto timelines = tbforge::kineto::ReadTimelines(
      {"trace.json", absl::string_view(reinterpret_cast<const char*>(data), size)}, pool,
      diagnostics);
  if (!timelines.ok()) return 0;
  for (profile::Timeline& timeline : *timelines) {
    profile::HostAnalysis analysis = profile::AnalyzeHost(std::move(timeline), pool, diagnostics);
    profile::CapturePartial(profile::Measure(analysis, pool)).Finalize({});
  }
  return 0;
}
