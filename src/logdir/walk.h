#pragma once

#include <filesystem>
#include <vector>

#include "base/diagnostics.h"
#include "report/format.h"

namespace tbforge {

struct Listing {
  std::vector<FoundFile> files;                       // Sorted.
  std::vector<std::filesystem::path> output_folders;  // tbforge's own, which are not entered.
};

// The regular files at any depth under `folder`. Links are followed, but each folder is entered
// once, by its real name if that lies under `folder` too. Opens no file.
Listing ListFolder(const std::filesystem::path& folder, Diagnostics& problems);

}  // namespace tbforge
