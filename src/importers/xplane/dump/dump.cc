#include "importers/xplane/dump/dump.h"

#include <memory>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "importers/xplane/dump/damage.h"

namespace tbforge::xplane {

std::optional<std::string> HostOfDumpName(absl::string_view file_name) {
  for (const absl::string_view suffix :
       {".xplane.pb", ".xplane.pb.gz", ".xplane.pb.zst", ".xplane.riegeli"}) {
    if (absl::ConsumeSuffix(&file_name, suffix)) return std::string(file_name);
  }
  return std::nullopt;
}

std::filesystem::path NamedFolder(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::absolute(folder / ".", ignored).lexically_normal().parent_path();
}

std::filesystem::path RunDirOf(const std::filesystem::path& capture) {
  const std::filesystem::path above = NamedFolder(capture).parent_path();
  if (above.filename() != "profile" || above.parent_path().filename() != "plugins") return capture;
  const std::filesystem::path run_dir = (capture / "../../..").lexically_normal();
  return run_dir.has_filename() ? run_dir : run_dir.parent_path();
}

absl::StatusOr<Dump> Dump::Open(const std::filesystem::path& path, WorkerPool& pool,
                                Diagnostics& diagnostics) {
  if (path.extension() == ".riegeli") {
    return absl::UnimplementedError(
        absl::StrCat(path.string(),
                     ": this is a Riegeli file, which tbforge does not read; record without "
                     "enable_continuous_profiling to get a .xplane.pb"));
  }
  ASSIGN_OR_RETURN(MappedFile file, MappedFile::OpenInflated(path));
  absl::StatusOr<Dump> dump = FromBytes(file.bytes(), path, pool, diagnostics);
  RETURN_IF_ERROR(file.CheckIntact());
  if (dump.ok()) dump->file_ = std::move(file);
  return dump;
}

absl::StatusOr<Dump> Dump::FromBytes(absl::string_view bytes, const std::filesystem::path& path,
                                     WorkerPool& pool, Diagnostics& diagnostics) {
  Dump dump;
  dump.path_ = path;
  dump.host_ = HostOfDumpName(path.filename().string()).value_or(path.stem().string());
  dump.space_ = IndexSpace(bytes, pool);
  const Space& space = dump.space_;
  if (!space.faults.empty() && (space.planes.empty() || IsBeyondRepair(bytes))) {
    return absl::Status(space.faults[0].code(), dump.Describe(space.faults[0]));
  }
  if (bytes.empty())
    diagnostics.Note(absl::StrCat("the dump ", path.filename().string(),
                                  " is empty; its writer may have been killed"));
  if (space.planes.empty() && !bytes.empty() && space.hostnames.empty() && space.errors.empty()) {
    return absl::DataLossError(
        absl::StrCat(path.string(),
                     ": at offset 0: no plane or host name is there; likely it is no XPlane dump"));
  }
  for (const absl::Status& fault : space.faults) {
    diagnostics.Fail(absl::StrCat(dump.Describe(fault), ". The result is partial: it has only ",
                                  "the planes that are whole (", space.planes.size(), ")"));
  }
  return dump;
}

absl::StatusOr<Dump> Dump::FromOwnBytes(std::string bytes, const std::filesystem::path& path,
                                        std::string host, WorkerPool& pool,
                                        Diagnostics& diagnostics) {
  auto kept = std::make_unique<std::string>(std::move(bytes));
  ASSIGN_OR_RETURN(Dump dump, FromBytes(*kept, path, pool, diagnostics));
  dump.own_bytes_ = std::move(kept);
  dump.host_ = std::move(host);
  return dump;
}

void Dump::CompleteLineHeaders() {
  xplane::CompleteLineHeaders(space_, [this](absl::string_view walked) { Release(walked); });
}

void Dump::Release(absl::string_view range) const {
  constexpr size_t kSmallBytes = 8 << 20;  // Mapping its pages again would cost more than they do.
  if (file_ && file_->bytes().size() > kSmallBytes) file_->Release(range);
}

absl::Status Dump::CheckIntact() const { return file_ ? file_->CheckIntact() : absl::OkStatus(); }

std::string Dump::Describe(const absl::Status& fault) const {
  return absl::StrCat(path_.string(), ": ", fault.message());
}

}  // namespace tbforge::xplane
