#include "importers/xla_dump/format.h"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "importers/xla_dump/files.h"
#include "importers/xla_dump/partial.h"
#include "importers/xla_dump/reader.h"
#include "programs/options.h"

namespace tbforge::xla_dump {
namespace {

// The files of one program that are worth reading.
Part ChooseFiles(std::map<DumpFile::Kind, std::filesystem::path> files) {
  if (files.contains(DumpFile::kProto)) {
    for (const DumpFile::Kind kind : {DumpFile::kText, DumpFile::kBuffers, DumpFile::kLiveRanges})
      files.erase(kind);
  }
  if (files.contains(DumpFile::kProto) || files.contains(DumpFile::kText))
    files.erase(DumpFile::kUnoptimized);
  Part part;
  for (auto& [kind, path] : files) part.push_back(std::move(path));
  return part;
}

class XlaDumpFormat final : public Format {
 public:
  absl::string_view kind() const override { return "xla_dump"; }
  absl::string_view recording_hint() const override {
    return "compiled programs: run with XLA_FLAGS=--xla_dump_to=FOLDER, which works even if the "
           "job runs out of memory";
  }
  OptionSpecs options() const override { return {&programs::kDeviceMemory}; }
  NameRole RoleOfName(absl::string_view file_name) const override {
    return ClassifyFile(file_name) ? NameRole::kCandidate : NameRole::kNone;
  }

  bool MayRead(const FileStart& file) const override {
    return ClassifyFile(file.plain_name).has_value();
  }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    using Program = std::map<DumpFile::Kind, std::filesystem::path>;
    std::map<std::filesystem::path, std::map<std::string, Program>> by_folder;
    for (FoundFile& file : files) {
      const std::optional<DumpFile> known = ClassifyFile(file.path.filename().string());
      if (!known || file.is_taken) continue;
      file.is_taken = true;
      by_folder[file.path.parent_path()][known->program].emplace(known->kind, file.path);
    }
    std::vector<Source> sources;
    for (auto& [folder, programs] : by_folder) {
      Source& source = sources.emplace_back(Source{std::string(kind()), folder});
      for (auto& [name, program] : programs)
        source.parts.push_back(ChooseFiles(std::move(program)));
    }
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    Diagnostics diagnostics;
    ASSIGN_OR_RETURN(pb::DumpedPrograms dumped, ReadProgram(part, diagnostics));
    auto partial = std::make_unique<DumpPartial>(std::move(dumped));
    partial->diagnostics = std::move(diagnostics);
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    pb::DumpedPrograms dumped;
    if (serialized.size() > INT32_MAX ||
        !dumped.ParseFromArray(serialized.data(), static_cast<int>(serialized.size())))
      return absl::DataLossError("the stored measurements are damaged");
    return std::make_unique<DumpPartial>(std::move(dumped));
  }
};

}  // namespace

const Format& GetFormat() {
  static const XlaDumpFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::xla_dump
