#include <cstddef>
#include <cstdint>
#include <utility>

#include "xplane/dump/dump.h"
#include "xplane/measure/measure.h"
#include "xplane/partial.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace xplane = tbforge::xplane;
  tbforge::WorkerPool pool(1);
  const tbforge::Options options;
  tbforge::Diagnostics diagnostics;
  auto dump = xplane::Dump::FromBytes({reinterpret_cast<const char*>(data), size},
                                      "/capture/host.xplane.pb", pool, diagnostics);
  if (!dump.ok()) return 0;
  auto measured = xplane::Measure(*dump, {options, pool}, diagnostics);
  if (measured.ok()) xplane::CapturePartial(*std::move(measured)).Finalize(options);
  return 0;
}
