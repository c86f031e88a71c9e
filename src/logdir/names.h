// The names of what tbforge writes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge {

inline constexpr const char* kOutputFolder = "tbforge";  // RUN/tbforge/<source>/
inline constexpr const char* kTrendFolder = "trend";
inline constexpr const char* kReportFile = "report.pb";
inline constexpr const char* kManifestFile = "tbforge.manifest";
inline constexpr const char* kSearchedFile = "tbforge.searched";   // See searched_logs.h.
inline constexpr const char* kLedgerFile = "tbforge.ledger.json";  // The Python package writes it.

// `name`, which may come from input, as one part of a path that any file system and TensorBoard
// accept. Ordinary names are unchanged, and different names stay different.
std::string FolderName(absl::string_view name);

// An absolute path without "." and ".." or a slash at its end. Links are resolved if `path` exists.
std::filesystem::path Resolved(const std::filesystem::path& path);

// `path` as seen from `folder`, by their spelling alone. It starts with ".." if it lies outside.
std::filesystem::path RelativeTo(const std::filesystem::path& folder,
                                 const std::filesystem::path& path);

// The last `count` parts of the absolute form of `path`.
std::filesystem::path LastParts(const std::filesystem::path& path, size_t count);

// The folder under --out for each PATH: none for one PATH, or else its last part. PATHs that end
// alike get as many parts as tell them apart.
std::vector<std::filesystem::path> MirrorNames(absl::Span<const std::string> paths);

}  // namespace tbforge
