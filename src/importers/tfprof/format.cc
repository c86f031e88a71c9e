#include "importers/tfprof/format.h"

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "cost_graph/loader.h"
#include "importers/tfprof/inputs.h"
#include "importers/tfprof/loader.h"
#include "importers/tfprof/summary.h"
#include "re2/re2.h"
#include "report/whole_partial.h"

namespace tbforge::tfprof {
namespace {

using TfprofPartial = WholePartial<pb::TfprofPartial, Summarize>;

class TfprofFormat final : public Format {
 public:
  absl::string_view kind() const override { return "tfprof"; }

  absl::string_view recording_hint() const override {
    return "tfprof files: save Profiler.serialize_to_string() of tf.compat.v1.profiler, or a graph "
           "and the RunMetadata of a step run with trace_level=FULL_TRACE";
  }

  NameRole RoleOfName(absl::string_view file_name) const override {
    static const RE2 kName(
        R"((?s)(graph.*\.(pb|pbtxt)|.*run_?meta.*|.*(tfprof|op)_log.*|profile(_\d+)?(\.pb)?)(\.gz)?)",
        RE2::Latin1);
    return RE2::FullMatch(std::string(file_name), kName) ? NameRole::kCandidate : NameRole::kNone;
  }

  const cost_graph::Loader* cost_graph_loader() const override { return &GetLoader(); }

  bool MayRead(const FileStart& file) const override {
    return Recognise(file.head) != FileKind::kOther;
  }

  absl::StatusOr<std::vector<Source>> Discover(absl::Span<FoundFile> files,
                                               const Options& /*options*/) const override {
    std::map<std::filesystem::path, std::vector<FoundFile>> by_folder;
    for (FoundFile& file : files) {
      if (file.is_taken || KindOf(file) == FileKind::kOther) continue;
      by_folder[file.path.parent_path()].push_back(file);
      file.is_taken = true;
    }
    std::vector<Source> sources;
    for (auto& [folder, found] : by_folder) {
      const Inputs inputs = ChooseInputs(absl::MakeSpan(found));
      const bool wants_graph =
          !inputs.graph.empty() && (found[0].is_named || !inputs.op_log.empty());
      if (wants_graph || !inputs.profiles.empty() || !inputs.run_metas.empty()) {
        sources.push_back({std::string(kind()), folder, {inputs.Files()}});
      }
    }
    return sources;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Read(const Part& part,
                                                const ReadContext& /*context*/) const override {
    const Inputs inputs = ChooseInputs(part);
    std::string graph_def;
    ASSIGN_OR_RETURN(cost_graph::CostGraph graph, LoadCostGraph(inputs, &graph_def));
    auto partial = std::make_unique<TfprofPartial>(Measure(graph, inputs, std::move(graph_def)));
    partial->diagnostics = std::move(graph.diagnostics);
    return partial;
  }

  absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                WorkerPool& /*pool*/) const override {
    return TfprofPartial::Load(serialized);
  }
};

}  // namespace

const Format& GetFormat() {
  static const TfprofFormat kFormat;
  return kFormat;
}

}  // namespace tbforge::tfprof
