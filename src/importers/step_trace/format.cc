#include "importers/step_trace/format.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "base/text_file.h"
#include "importers/step_trace/framework.h"
#include "importers/step_trace/interpret.h"
#include "importers/step_trace/ranks.h"
#include "importers/step_trace/reader.h"

namespace tbforge::step_trace {
namespace {

class StepTraceFormat final : public Format {
 public:
  StepTraceFormat(const Framework& framework, absl::string_view header_start,
                  numerics::TracePartial::Interpreter interpret)
      : framework_(framework),
        ending_(absl::StrCat(".", framework.kind, ".jsonl")),
        header_start_(header_start),
        interpret_(interpret) {}

  absl::string_view kind() const override { return framework_.kind; }
  absl::string_view recording_hint() const override { return framework_.recording_hint; }
  NameRole RoleOfName(absl::string_view file_name) const override {
    return absl::EndsWith(absl::StripSuffix(file_name, ".gz"), ending_) ? NameRole::kCandidate
                                                                        : NameRole::kNone;
  }
  bool MayRead(const FileStart& file) const override {
    return absl::EndsWith(file.plain_name, ending_) || absl::StartsWith(file.head, header_start_);
  }

  // The ranks of a job in one folder are one source, which is named after the earliest. Names start
  // with the time, so a rank that comes again begins a restart.
  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    struct Job {
      size_t source = 0;
      std::set<int64_t> ranks;
    };
    std::map<std::tuple<std::filesystem::path, std::string, int64_t>, Job> jobs;
    std::vector<Source> sources;
    for (FoundFile& file : files) {
      const std::string name = PlainName(file.path);
      if (file.is_taken || !MayRead({name, file.Head()})) continue;
      file.is_taken = true;
      const pb::StepTraceLine header = HeaderOf(file.Head());
      Job& job = jobs[{file.path.parent_path(), header.job(), header.world_size()}];
      if (job.ranks.empty() || job.ranks.contains(header.rank())) {
        job = {.source = sources.size()};
        sources.push_back({absl::StrCat(kind(), "-", absl::StripSuffix(name, ending_)),
                           file.path.parent_path(),
                           {Part()}});
      }
      job.ranks.insert(header.rank());
      sources[job.source].parts[0].push_back(file.path);
    }
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    auto partial = std::make_unique<numerics::TracePartial>(interpret_);
    Ranks ranks;
    for (const std::filesystem::path& path : part) {
      absl::Status status = AddFile(path, ranks, partial->diagnostics);
      if (!status.ok() && ranks.is_empty() && path == part.back()) return status;
      partial->diagnostics.FailIfError(status);
    }
    partial->Add(std::move(ranks).MostTelling());
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    return numerics::TracePartial::Load(serialized, interpret_);
  }

 private:
  absl::Status AddFile(const std::filesystem::path& path, Ranks& ranks,
                       Diagnostics& diagnostics) const {
    ASSIGN_OR_RETURN(const TextFile file, TextFile::Open(path));
    ASSIGN_OR_RETURN(numerics::Trace trace,
                     ReadTrace(framework_, path.native(), file.text(), diagnostics));
    RETURN_IF_ERROR(file.CheckIntact());
    trace.origin = path.filename();
    ranks.Add(HeaderOf(file.text()), std::move(trace));
    return absl::OkStatus();
  }

  const Framework& framework_;
  std::string ending_;
  absl::string_view header_start_;
  numerics::TracePartial::Interpreter interpret_;
};

}  // namespace

const Format& GetJaxFormat() {
  static const StepTraceFormat kFormat(kJax, "{\"tbforge_jax_version\"", InterpretAs<kJax>);
  return kFormat;
}

const Format& GetTorchFormat() {
  static const StepTraceFormat kFormat(kTorch, "{\"tbforge_torch_version\"", InterpretAs<kTorch>);
  return kFormat;
}

}  // namespace tbforge::step_trace
