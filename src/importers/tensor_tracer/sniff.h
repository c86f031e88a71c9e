// Tells the tracer's files from all others by their content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "absl/strings/string_view.h"
#include "report/format.h"

namespace tbforge::tensor_tracer {

enum class FileKind : uint8_t {
  kOther,
  kEvents,       // With the tracer's values.
  kEmptyEvents,  // Named by the tracer, but with no value so far.
  kReportProto,
  kTextReport,   // Alone or in a log, without records.
  kCoreRows,     // Nothing but the compact or inspect records of one core.
  kTextRecords,  // trace.all, or a log with records of any kind.
};

struct Sniffed {
  std::filesystem::path path;
  FileKind kind = FileKind::kOther;
  std::string hash;         // Of kEvents.
  int64_t core = 0;         // Of kCoreRows.
  bool has_report = false;  // Of kTextRecords.
  bool is_wanted = true;    // False if it only lies beside a file that was asked for.
};

// Decides from the head where it can. Text is searched to its first record, however deep.
Sniffed Sniff(FoundFile& file);

// The same for a file that the user named, or that is part of a source. It is searched for marks.
Sniffed SniffNamed(const std::filesystem::path& path);

bool MayBeTracerFile(absl::string_view plain_name, absl::string_view head);

}  // namespace tbforge::tensor_tracer
