// Text reports, the three kinds of text record, and the flags, which follow the last NUL.
#include <cstddef>
#include <cstdint>
#include <string>

#include "importers/tensor_tracer/in_memory.h"
#include "importers/tensor_tracer/options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  const size_t nul = bytes.rfind('\0');
  tbforge::Options options;
  if (nul != absl::string_view::npos) {
    options.Set(tbforge::tensor_tracer::kTracerFlags, std::string(bytes.substr(nul + 1)));
  }
  if (const auto partial = tbforge::tensor_tracer::ReadTextInMemory(bytes.substr(0, nul));
      partial.ok()) {
    tbforge::tensor_tracer::CountValues(**partial, options);
  }
  return 0;
}
