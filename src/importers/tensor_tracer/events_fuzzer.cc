// The input is a stored Partial, and also an event file followed by its report proto.
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "base/records.h"
#include "importers/tensor_tracer/in_memory.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace tracer = tbforge::tensor_tracer;
  absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  tbforge::WorkerPool this_thread(1);
  if (const auto stored = tracer::GetFormat().Load(bytes, this_thread); stored.ok()) {
    tracer::CountValues(**stored);
  }

  // Checksums are made afresh, or no mutation would get past them.
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kFrameBytes = 16;
  std::string events;
  while (bytes.size() >= kFrameBytes) {
    uint64_t length = 0;
    std::memcpy(&length, bytes.data(), sizeof length);
    if (length > bytes.size() - kFrameBytes) break;
    tbforge::AppendRecord(bytes.substr(kHeaderBytes, length), events);
    bytes.remove_prefix(kFrameBytes + length);
  }
  if (const auto partial = tracer::ReadEventsInMemory(events, bytes); partial.ok()) {
    tracer::CountValues(**partial);
  }
  return 0;
}
