#include "base/publish.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/mapped_file.h"
#include "base/status.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

// TensorBoard would follow any file with "tfevents" in its name, so the real name is no part of it.
constexpr absl::string_view kTemporaryPrefix = ".tbforge-";
constexpr absl::string_view kTemporarySuffix = ".tmp";

// A signal handler may read only memory like this.
std::atomic<bool> removes_when_interrupted = false;
std::array<char, PATH_MAX> file_to_remove = {};

absl::Status CheckReplaceable(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (!fs::exists(status) || fs::is_regular_file(status)) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat(path.string(), ": cannot replace it: not a regular file"));
}

}  // namespace

absl::Status FileError(const fs::path& path, absl::string_view action) {
  const int cause = errno;
  const bool is_read_only = cause == EACCES || cause == EROFS || cause == EPERM;
  return {is_read_only ? absl::StatusCode::kPermissionDenied : absl::StatusCode::kUnavailable,
          absl::StrCat(path.string(), ": cannot ", action, ": ",
                       std::generic_category().message(cause))};
}

absl::StatusOr<PendingFile> PendingFile::Create(const fs::path& path) {
  RETURN_IF_ERROR(CheckReplaceable(path));
  static std::atomic<int> serial = 0;
  PendingFile file;
  file.path_ = path;
  while (file.descriptor_ < 0) {
    const fs::path temporary = path.parent_path() / absl::StrCat(kTemporaryPrefix, getpid(), "-",
                                                                 serial++, kTemporarySuffix);
    if (removes_when_interrupted)
      temporary.native().copy(file_to_remove.data(), file_to_remove.size() - 1);
    file.descriptor_ = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file.descriptor_ >= 0) {
      file.temporary_ = temporary;
    } else if (errno != EEXIST) {
      return FileError(path, "create");
    }
  }
  return file;
}

void PendingFile::RemoveWhenInterrupted() {
  removes_when_interrupted = true;
  struct sigaction action = {};
  action.sa_handler = [](int number) {
    unlink(file_to_remove.data());
    raise(number);
  };
  action.sa_flags = SA_RESETHAND;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup a signal is ignored, and stays so.
    if (struct sigaction earlier = {};
        sigaction(number, nullptr, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
      sigaction(number, &action, nullptr);
  }
}

bool PendingFile::IsTemporaryName(absl::string_view name) {
  return absl::StartsWith(name, kTemporaryPrefix) && absl::EndsWith(name, kTemporarySuffix);
}

PendingFile::PendingFile(PendingFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})) {}

PendingFile::~PendingFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

absl::Status PendingFile::Append(absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return FileError(path_, "write");
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return absl::OkStatus();
}

absl::Status PendingFile::Append(Content content) {
  constexpr size_t kBufferBytes = 256 << 10;
  absl::Status status;
  std::string buffer;
  content([&](absl::string_view piece) {
    if (status.ok() && buffer.size() + piece.size() > kBufferBytes) {
      status = Append(buffer);
      buffer.clear();
    }
    if (!status.ok()) return;
    if (piece.size() > kBufferBytes) {
      status = Append(piece);
    } else {
      buffer.append(piece.data(), piece.size());
    }
  });
  RETURN_IF_ERROR(status);
  return Append(buffer);
}

absl::Status PendingFile::PublishAs(const std::string& name) && {
  path_.replace_filename(name);
  RETURN_IF_ERROR(CheckReplaceable(path_));
  return std::move(*this).Publish();
}

absl::Status PendingFile::Publish() && {
  // A network file system may report a full disk only now.
  if (close(std::exchange(descriptor_, -1)) != 0) return FileError(path_, "write");
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) return FileError(path_, "replace");
  temporary_.clear();
  return absl::OkStatus();
}

bool FileHolds(const fs::path& path, Content content) {
  const absl::StatusOr<MappedFile> file = MappedFile::Open(path);
  return file.ok() && Matches(*file, file->bytes(), content);
}

absl::Status PublishFile(const fs::path& path, Content content) {
  if (FileHolds(path, content)) return absl::OkStatus();
  ASSIGN_OR_RETURN(PendingFile file, PendingFile::Create(path));
  RETURN_IF_ERROR(file.Append(content));
  return std::move(file).Publish();
}

absl::Status PublishFile(const fs::path& path, absl::string_view bytes) {
  return PublishFile(path, [bytes](PieceSink sink) { sink(bytes); });
}

absl::StatusOr<FolderLock> FolderLock::Take(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return FileError(folder, "open the folder");
  while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
  }
  return FolderLock(descriptor);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace tbforge
