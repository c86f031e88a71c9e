// Lists a tree of folders without opening a file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/diagnostics.h"

namespace tbforge {

struct ListedFolder {
  std::filesystem::path path;
  std::vector<std::string> file_names;  // Of its regular files, sorted.
};

struct Listing {
  std::vector<ListedFolder> folders;
  std::vector<std::filesystem::path> output_folders;  // tbforge's own, which are not entered.
};

// The regular files at any depth under `folder`. Links are followed, but each folder is entered
// once, by its real name if that lies under `folder` too.
Listing ListFolder(const std::filesystem::path& folder, Diagnostics& problems);

// A running trainer removes files as we look, and a link may lead nowhere. Neither loses data.
bool MeansNothingIsThere(int error_number);

}  // namespace tbforge
