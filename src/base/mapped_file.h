#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tbforge {

// A file's bytes, mapped read-only. Views of them stay valid while the object lives, also when it
// is moved. Errors name the file.
class MappedFile {
 public:
  // Refuses whatever is not a regular file, so that a pipe or a device cannot block the caller.
  static absl::StatusOr<MappedFile> Open(const std::filesystem::path& path);

  // Like Open, but a gzip file is inflated into an unnamed temporary file, which is mapped instead.
  static absl::StatusOr<MappedFile> OpenInflated(const std::filesystem::path& path);

  MappedFile(MappedFile&&) noexcept;
  MappedFile& operator=(MappedFile&&) noexcept;
  ~MappedFile();

  absl::string_view bytes() const { return bytes_; }

  // Takes the pages of `range`, a part of bytes(), out of the resident set. They stay readable.
  void Release(absl::string_view range) const;

  // If the file shrinks while mapped, the lost part reads as zeros instead of killing the process.
  // Call this after reading to learn whether that happened. The error is
  // Unavailable, since another try may do better.
  absl::Status CheckIntact() const;

 private:
  class Mapping;

  static absl::StatusOr<MappedFile> Map(int descriptor, const std::filesystem::path& path);
  MappedFile();

  std::unique_ptr<Mapping> mapping_;  // Null for an empty file.
  absl::string_view bytes_;
};

}  // namespace tbforge
