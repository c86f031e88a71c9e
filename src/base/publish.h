// Writing files so that readers see all of one or none of it. Errors name the file; their code is
// PermissionDenied where the place is read-only, and otherwise Unavailable.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/content.h"

namespace tbforge {

// "<path>: cannot <action>: <what errno says>"
absl::Status FileError(const std::filesystem::path& path, absl::string_view action);

// A file that gets its name only when it is whole. It is removed if that never happens.
class PendingFile {
 public:
  // Refuses to take the place of anything but a regular file.
  static absl::StatusOr<PendingFile> Create(const std::filesystem::path& path);

  // Whether a file of this name is pending, or was left by a process that was killed.
  static bool IsTemporaryName(absl::string_view name);

  // From now on SIGINT, SIGTERM and SIGHUP remove the pending file before they end the process. It
  // is for a command that writes one file, in a folder that no later run tidies.
  static void RemoveWhenInterrupted();

  PendingFile(PendingFile&& other) noexcept;
  ~PendingFile();

  absl::Status Append(absl::string_view bytes);
  absl::Status Append(Content content);  // Gathers small pieces into larger writes.

  // Does not wait for the disk: the file survives the process's death, but maybe not a power cut.
  absl::Status Publish() &&;
  // For a file whose name follows from what it holds.
  absl::Status PublishAs(const std::string& name) &&;

 private:
  PendingFile() = default;

  int descriptor_ = -1;
  std::filesystem::path path_;
  std::filesystem::path temporary_;
};

// Makes `path` hold the content. A file that already does is left alone.
absl::Status PublishFile(const std::filesystem::path& path, Content content);
absl::Status PublishFile(const std::filesystem::path& path, absl::string_view bytes);

bool FileHolds(const std::filesystem::path& path, Content content);

// Keeps other holders out of a folder until it is destroyed or the process dies. Where the file
// system has no locks, it keeps nobody out.
class FolderLock {
 public:
  // Waits for its turn. Refuses a symbolic link.
  static absl::StatusOr<FolderLock> Take(const std::filesystem::path& folder);

  FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~FolderLock();

 private:
  explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace tbforge
