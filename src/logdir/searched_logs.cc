#include "logdir/searched_logs.h"

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>

#include "absl/status/statusor.h"
#include "base/build_id.h"
#include "base/content.h"
#include "base/mapped_file.h"
#include "base/publish.h"
#include "logdir/names.h"

namespace tbforge {
namespace {

// A smaller log is searched in milliseconds.
constexpr uint64_t kSmallestRememberedBytes = 4 << 20;

uint64_t DigestOfEnds(int descriptor, uint64_t size) {
  constexpr size_t kEndBytes = 4096;
  std::string ends(2 * kEndBytes, '\0');
  if (size < kEndBytes || pread(descriptor, ends.data(), kEndBytes, 0) < 0 ||
      pread(descriptor, &ends[kEndBytes], kEndBytes, static_cast<off_t>(size - kEndBytes)) < 0)
    return 0;
  return DigestOf(ends).xxh3;
}

}  // namespace

SearchedLogs::SearchedLogs(std::filesystem::path root, std::filesystem::path file, bool is_fresh)
    : root_(std::move(root)), file_(std::move(file)) {
  if (is_fresh) return;
  const absl::StatusOr<MappedFile> stored = MappedFile::Open(file_);
  pb::SearchedLogs record;
  // Another build may know more formats.
  if (!stored.ok() || stored->bytes().size() > INT32_MAX ||
      !record.ParseFromArray(stored->bytes().data(), static_cast<int>(stored->bytes().size())) ||
      record.build_id() != BuildId())
    return;
  for (const pb::SearchedLogs::Log& log : record.logs()) known_[log.name()] = log;
}

uint64_t SearchedLogs::EmptyBytes(const std::filesystem::path& log, int descriptor, uint64_t size,
                                  int64_t modified_ns) {
  const std::lock_guard lock(mutex_);
  const auto found = known_.find(RelativeTo(root_, log));
  if (found == known_.end()) return 0;
  const pb::SearchedLogs::Log& then = found->second;
  const bool may_be_same =
      size > then.size() || (size == then.size() && modified_ns == then.modified_ns());
  return may_be_same && DigestOfEnds(descriptor, then.size()) == then.ends_xxh3() ? then.size() : 0;
}

void SearchedLogs::NoteEmpty(const std::filesystem::path& log, int descriptor, uint64_t size,
                             int64_t modified_ns) {
  if (size < kSmallestRememberedBytes) return;
  pb::SearchedLogs::Log entry;
  entry.set_name(RelativeTo(root_, log));
  entry.set_size(size);
  entry.set_modified_ns(modified_ns);
  entry.set_ends_xxh3(DigestOfEnds(descriptor, size));
  const std::lock_guard lock(mutex_);
  noted_.insert(entry.name());
  known_[entry.name()] = entry;
}

void SearchedLogs::Save() {
  const std::lock_guard lock(mutex_);
  pb::SearchedLogs record;
  record.set_build_id(BuildId());
  for (const std::string& name : std::exchange(noted_, {})) *record.add_logs() = known_[name];
  std::error_code error;
  if (record.logs().empty() || std::filesystem::is_symlink(file_.parent_path(), error)) return;
  std::filesystem::create_directories(file_.parent_path(), error);
  PublishFile(file_, record.SerializeAsString()).IgnoreError();
}

}  // namespace tbforge
