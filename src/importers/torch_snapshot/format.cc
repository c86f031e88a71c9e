#include "importers/torch_snapshot/format.h"

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/mapped_file.h"
#include "base/packed_input.h"
#include "base/status.h"
#include "importers/torch_snapshot/files.h"
#include "importers/torch_snapshot/partial.h"
#include "importers/torch_snapshot/reader.h"
#include "importers/torch_snapshot/replay.h"
#include "programs/options.h"

namespace tbforge::torch_snapshot {
namespace {

class SnapshotFormat final : public Format {
 public:
  absl::string_view kind() const override { return "torch_snapshot"; }
  absl::string_view recording_hint() const override {
    return "PyTorch's memory snapshots: call torch.cuda.memory._record_memory_history(), and later "
           "_dump_snapshot(FILE)";
  }
  OptionSpecs options() const override { return {&programs::kDeviceMemory}; }
  NameRole RoleOfName(absl::string_view file_name) const override {
    // Other pickles may be checkpoints, so in a bucket their start is fetched first.
    return HasPickleEnding(WithoutPackedEnding(file_name)) &&
                   absl::StrContains(file_name, "snapshot")
               ? NameRole::kCandidate
               : NameRole::kNone;
  }
  bool MayRead(const FileStart& file) const override { return LooksLikeSnapshot(file.head); }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    std::map<std::pair<std::filesystem::path, std::string>, std::vector<Part>> jobs;
    for (FoundFile& file : files) {
      if (file.is_taken || !LooksLikeSnapshot(file.Head())) continue;
      file.is_taken = true;
      jobs[{file.path.parent_path(), NameOfSnapshot(PlainName(file.path), file.Head()).job}]
          .push_back({file.path});
    }
    std::vector<Source> sources;
    sources.reserve(jobs.size());
    for (auto& [job, parts] : jobs)
      sources.push_back({absl::StrCat(kind(), "-", job.second), job.first, std::move(parts)});
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    const std::filesystem::path& path = part.front();
    ASSIGN_OR_RETURN(const MappedFile file, MappedFile::OpenInflated(path));
    const SnapshotName name =
        NameOfSnapshot(PlainName(path), file.bytes().substr(0, FoundFile::kHeadBytes));
    absl::StatusOr<Snapshot> snapshot =
        ReadSnapshot(file.bytes(), [&](absl::string_view read) { file.Release(read); });
    RETURN_IF_ERROR(file.CheckIntact());
    if (!snapshot.ok())
      return absl::DataLossError(absl::StrCat(path.string(), ": ", snapshot.status().message()));

    Diagnostics diagnostics;
    pb::MemorySnapshots snapshots;
    *snapshots.add_processes() = Replay(*std::move(snapshot), diagnostics);
    snapshots.mutable_processes(0)->set_name(name.process);
    auto partial = std::make_unique<SnapshotPartial>(std::move(snapshots));
    partial->diagnostics = std::move(diagnostics);
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    pb::MemorySnapshots snapshots;
    if (serialized.size() > INT32_MAX ||
        !snapshots.ParseFromArray(serialized.data(), static_cast<int>(serialized.size())))
      return absl::DataLossError("the stored measurements are damaged");
    return std::make_unique<SnapshotPartial>(std::move(snapshots));
  }
};

}  // namespace

const Format& GetFormat() {
  static const SnapshotFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::torch_snapshot
