// Files for unit tests.
#pragma once

#include <filesystem>
#include <string>

#include "absl/strings/string_view.h"

namespace tbforge {

// A new, empty folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  // Creates the file and the folders above it, and returns its whole path.
  std::filesystem::path Write(const std::filesystem::path& name, absl::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

// A path under tests/fixtures.
std::filesystem::path FixturePath(const std::filesystem::path& name);

std::string ReadFile(const std::filesystem::path& path);

}  // namespace tbforge
