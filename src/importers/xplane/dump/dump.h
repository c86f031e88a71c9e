#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/mapped_file.h"
#include "base/wire.h"
#include "base/worker_pool.h"
#include "importers/xplane/dump/space.h"

namespace tbforge::xplane {

// "worker-1.example.net" for "worker-1.example.net.xplane.pb.gz"; nothing for other files.
std::optional<std::string> HostOfDumpName(absl::string_view file_name);

// The absolute path of a folder, whose last part is then its name even if it was given as ".".
std::filesystem::path NamedFolder(const std::filesystem::path& folder);

// The folder that holds plugins/profile/<capture>, or else the capture's own.
std::filesystem::path RunDirOf(const std::filesystem::path& capture);

// One host's dump, mapped and indexed.
class Dump {
 public:
  // An error if not one plane can be read. Otherwise what is lost goes into `diagnostics`.
  static absl::StatusOr<Dump> Open(const std::filesystem::path& path, WorkerPool& pool,
                                   Diagnostics& diagnostics);
  // The same over bytes that the caller keeps alive.
  static absl::StatusOr<Dump> FromBytes(absl::string_view bytes, const std::filesystem::path& path,
                                        WorkerPool& pool, Diagnostics& diagnostics);

  // For a dump that was made in memory from the file at `path`.
  static absl::StatusOr<Dump> FromOwnBytes(std::string bytes, const std::filesystem::path& path,
                                           std::string host, WorkerPool& pool,
                                           Diagnostics& diagnostics);

  const std::filesystem::path& path() const { return path_; }
  const std::string& host() const { return host_; }
  const Space& space() const { return space_; }

  // See the function of this name in space.h.
  void CompleteLineHeaders();

  // As in MappedFile.
  void Release(absl::string_view range) const;
  absl::Status CheckIntact() const;

  // A message for a fault, naming the file.
  std::string Describe(const absl::Status& fault) const;

 private:
  Dump() = default;

  std::filesystem::path path_;
  std::string host_;
  std::optional<MappedFile> file_;
  std::unique_ptr<std::string> own_bytes_;
  Space space_;
};

}  // namespace tbforge::xplane
