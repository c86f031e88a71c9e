// Which files are Kineto's traces, and which of them belong to one profiling cycle of one job.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "report/format.h"

namespace tbforge::kineto {

// The name that tensorboard_trace_handler gives: "<worker>.<time>.pt.trace.json".
struct HandlerName {
  std::string worker;
  int64_t unix_ms = 0;
};
std::optional<HandlerName> ParseHandlerName(absl::string_view file_name);

// The worker in the file's name, or else that name without its endings.
std::string WorkerOf(const std::filesystem::path& path);

// Whether the start of some JSON shows that it is a trace of Kineto's.
bool ShowsKineto(absl::string_view text);

// The source of each file of one folder, by their names alone. It is empty for a file that the
// handler did not name.
std::vector<std::string> NameCycles(absl::Span<const std::filesystem::path> files);

std::vector<Source> FindTraces(absl::Span<FoundFile> files, bool joins_all);

}  // namespace tbforge::kineto
