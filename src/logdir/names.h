// The names of what tbforge writes.
#pragma once

#include <filesystem>
#include <string>

#include "absl/strings/string_view.h"

namespace tbforge {

inline constexpr const char* kOutputFolder = "tbforge";  // RUN/tbforge/<source>/
inline constexpr const char* kTrendFolder = "trend";
inline constexpr const char* kReportFile = "report.pb";
inline constexpr const char* kManifestFile = "tbforge.manifest";

// `name`, which may come from input, as one part of a path that any file system and TensorBoard
// accept. Ordinary names are unchanged, and different names stay different.
std::string FolderName(absl::string_view name);

// An absolute path without "." and ".." or a slash at its end. Links are resolved if `path` exists.
std::filesystem::path Resolved(const std::filesystem::path& path);

// `path` as seen from `folder`, by their spelling alone. It starts with ".." if it lies outside.
std::filesystem::path RelativeTo(const std::filesystem::path& folder,
                                 const std::filesystem::path& path);

}  // namespace tbforge
