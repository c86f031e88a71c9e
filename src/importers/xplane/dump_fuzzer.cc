#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "importers/xplane/dump/dump.h"
#include "importers/xplane/timeline.h"
#include "profile/measure/measure.h"
#include "profile/partial.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace xplane = tbforge::xplane;
  tbforge::WorkerPool pool(1);
  const tbforge::Options options;
  tbforge::Diagnostics diagnostics;
  auto dump = xplane::Dump::FromBytes({reinterpret_cast<const char*>(data), size},
                                      "/capture/host.xplane.pb", pool, diagnostics);
  if (!dump.ok()) return 0;
  namespace profile = tbforge::profile;
  profile::Timeline timeline = xplane::ReadTimeline(
      std::make_shared<xplane::Dump>(*std::move(dump)), {options, pool}, diagnostics);
  const profile::HostAnalysis analysis =
      profile::AnalyzeHost(std::move(timeline), pool, diagnostics);
  profile::CapturePartial(profile::Measure(analysis, pool)).Finalize(options);
  return 0;
}
