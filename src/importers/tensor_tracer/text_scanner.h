// Picks the tracer's records and reports out of text: its own files, or a log that holds them
// among other lines.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "importers/tensor_tracer/elements.h"
#include "importers/tensor_tracer/reading.h"
#include "importers/tensor_tracer/tracer_report.h"

namespace tbforge::tensor_tracer {

// A compact or an inspect record: one number per tensor.
struct CoreRecord {
  int64_t core = 0;
  bool is_inspect = false;
  bool names_core = false;  // Inspect records name their core only if cores are kept apart.
  int64_t printed_step = 0;
  std::string mode;                                       // Empty if the record does not tell.
  std::shared_ptr<const std::vector<std::string>> names;  // Shared while they stay the same.
  const TracerReport* report = nullptr;                   // The last one before it in its file.
  std::vector<float> values;  // Empty if the record is damaged. It still counts as an execution.
};

struct TextRecords {
  std::string origin;  // The first file.
  std::deque<TracerReport> reports;
  std::vector<CoreRecord> rows;
  std::vector<ElementRecord> elements;
  bool is_elided = false;  // Some tensor was printed in part.
};

// Whether the tracer itself chose this file name.
bool IsTraceFileName(absl::string_view name);

// Adds what `file` holds to `records`. Damage goes to the reading's diagnostics.
void ScanText(const InputFile& file, const Reading& reading, TextRecords& records);

}  // namespace tbforge::tensor_tracer
