// Takes a trace of XLA's as far as the profile model. The fuzzers of dumps cover the rest.
#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "importers/trace_json/rebuild.h"
#include "importers/xplane/timeline.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tbforge::WorkerPool pool(1);
  tbforge::Diagnostics diagnostics;
  const tbforge::Options options;
  const auto rebuilt = tbforge::trace_json::Rebuild(
      {"host.trace.json", absl::string_view(reinterpret_cast<const char*>(data), size)}, pool,
      diagnostics);
  if (rebuilt.ok())
    tbforge::xplane::ReadTimeline(rebuilt->dump, {options, pool}, diagnostics).IgnoreError();
  return 0;
}
