#include "importers/jax_trace/format.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "base/text_file.h"
#include "importers/jax_trace/interpret.h"
#include "importers/jax_trace/reader.h"

namespace tbforge::jax_trace {
namespace {

constexpr absl::string_view kEnding = ".jax_trace.jsonl";

class JaxTraceFormat final : public Format {
 public:
  absl::string_view kind() const override { return "jax_trace"; }
  absl::string_view recording_hint() const override {
    return "records of a JAX step (*.jax_trace.jsonl): train_step = tbforge.jax.trace(train_step, "
           "LOGDIR)";
  }
  NameRole RoleOfName(absl::string_view file_name) const override {
    return absl::EndsWith(absl::StripSuffix(file_name, ".gz"), kEnding) ? NameRole::kCandidate
                                                                        : NameRole::kNone;
  }
  bool MayRead(const FileStart& file) const override {
    return absl::EndsWith(file.plain_name, kEnding) ||
           absl::StartsWith(file.head, "{\"tbforge_jax_version\"");
  }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    std::vector<Source> sources;
    for (FoundFile& file : files) {
      const std::string name = PlainName(file.path);
      if (file.is_taken || !MayRead({name, file.Head()})) continue;
      file.is_taken = true;
      sources.push_back({absl::StrCat(kind(), "-", absl::StripSuffix(name, kEnding)),
                         file.path.parent_path(),
                         {{file.path}}});
    }
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    ASSIGN_OR_RETURN(const TextFile file, TextFile::Open(part.front()));
    auto partial = std::make_unique<numerics::TracePartial>(Interpret);
    ASSIGN_OR_RETURN(numerics::Trace trace,
                     ReadTrace(part.front().native(), file.text(), partial->diagnostics));
    RETURN_IF_ERROR(file.CheckIntact());
    trace.origin = part.front().filename();
    partial->Add(std::move(trace));
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized) const override {
    return numerics::TracePartial::Load(serialized, Interpret);
  }
};

}  // namespace

const Format& GetFormat() {
  static const JaxTraceFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::jax_trace
