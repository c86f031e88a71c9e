// Takes a record of a JAX step through its reader and the diagnosis.
#include <cstdint>
#include <utility>

#include "importers/jax_trace/interpret.h"
#include "importers/jax_trace/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tbforge::numerics::TracePartial partial(tbforge::jax_trace::Interpret);
  auto trace = tbforge::jax_trace::ReadTrace("record", {reinterpret_cast<const char*>(data), size},
                                             partial.diagnostics);
  if (!trace.ok()) return 0;
  partial.Add(*std::move(trace));
  partial.Finalize({});
  return 0;
}
