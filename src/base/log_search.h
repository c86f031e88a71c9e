// Looks through a file of any size for the marks of the formats that logs can hold.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/log_reader.h"

namespace tbforge {

// Whether a file in a folder is worth a search, by its name and its first bytes after inflating.
bool MayBeLog(absl::string_view file_name, absl::string_view head);

// Adds those of `wanted` that `text` has, and that `found` lacks.
void FindMarks(absl::string_view text, absl::Span<const LogMarks* const> wanted,
               std::vector<const LogMarks*>& found);

// The same for a file, from the byte `from` on unless it is gzipped. It takes little memory.
absl::Status SearchForMarks(const std::filesystem::path& path,
                            absl::Span<const LogMarks* const> wanted, uint64_t from,
                            std::vector<const LogMarks*>& found);

}  // namespace tbforge
