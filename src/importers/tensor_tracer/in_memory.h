// For tests and fuzzers: takes bytes through a reader and everything that follows it.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/status.h"
#include "base/text_file.h"
#include "importers/tensor_tracer/events.h"
#include "importers/tensor_tracer/format.h"
#include "importers/tensor_tracer/text_trace.h"

namespace tbforge::tensor_tracer {

inline absl::StatusOr<std::unique_ptr<Partial>> ReadInMemory(
    size_t input_bytes, absl::FunctionRef<absl::StatusOr<Trace>(Reading&)> read) {
  const Flags flags;
  WorkerPool pool(1);
  Diagnostics diagnostics;
  Reading reading = {flags, pool, diagnostics, {}, input_bytes};
  ASSIGN_OR_RETURN(Trace trace, read(reading));
  std::unique_ptr<Partial> partial = MakePartial(std::move(trace));
  partial->diagnostics = diagnostics;
  return partial;
}

inline absl::StatusOr<std::unique_ptr<Partial>> ReadTextInMemory(absl::string_view bytes) {
  return ReadInMemory(bytes.size(), [&](Reading& reading) {
    std::string storage;
    TextRecords records;
    ScanText({"trace.all", DecodeText(bytes, storage)}, reading, records);
    return AssembleText(std::move(records), false, reading);
  });
}

inline absl::StatusOr<std::unique_ptr<Partial>> ReadEventsInMemory(absl::string_view events,
                                                                   absl::string_view report_proto) {
  return ReadInMemory(events.size(), [&](Reading& reading) {
    if (auto report = ParseReportProto(report_proto); report.ok()) {
      reading.reports.push_back(*std::move(report));
    }
    return ReadEvents({"events", events}, reading);
  });
}

// Finalizes, and returns how many rows tensor_values has.
inline size_t CountValues(const Partial& partial, const Options& options = {}) {
  const Report report = partial.Finalize(options);
  size_t rows = 0;
  if (const Table* table = report.FindTable("tensor_values")) {
    table->ForEachRow([&](Row /*row*/) { ++rows; });
  }
  return rows;
}

}  // namespace tbforge::tensor_tracer
