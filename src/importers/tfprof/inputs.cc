#include "importers/tfprof/inputs.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "base/mapped_file.h"
#include "base/status.h"
#include "base/text.h"
#include "base/text_file.h"
#include "importers/tfprof/checkpoint.h"
#include "importers/tfprof/readers.h"

namespace tbforge::tfprof {
namespace {

namespace fs = std::filesystem;
using cost_graph::CostGraph;

std::optional<int64_t> LastNumber(const fs::path& file) {
  constexpr absl::string_view kDigits = "0123456789";
  const std::string whole = file.filename();
  absl::string_view name = whole;
  name = name.substr(0, name.find_last_of(kDigits) + 1);
  int64_t number = 0;
  if (!absl::SimpleAtoi(name.substr(name.find_last_not_of(kDigits) + 1), &number)) return {};
  return number;
}

std::map<int64_t, fs::path> NumberSteps(const std::vector<fs::path>& files) {
  std::map<int64_t, fs::path> steps;
  for (const fs::path& file : files) {
    if (const std::optional<int64_t> step = LastNumber(file)) steps[*step] = file;
  }
  if (steps.size() == files.size()) return steps;
  steps.clear();
  for (const fs::path& file : files) steps.emplace(steps.size(), file);
  return steps;
}

// A folder may also hold frozen or exported graphs. TensorFlow calls the one it trains "graph".
fs::path ChooseGraph(std::vector<fs::path> binary, const std::vector<fs::path>& text) {
  binary.insert(binary.end(), text.begin(), text.end());
  const auto usual = std::ranges::find(
      binary, "graph", [](const fs::path& path) { return fs::path(PlainName(path)).stem(); });
  if (usual != binary.end()) return *usual;
  return binary.empty() ? fs::path() : binary.front();
}

using Reader = absl::FunctionRef<absl::Status(absl::string_view bytes, FileKind kind)>;

absl::Status ReadFile(const fs::path& path, FileKind wanted, Reader read) {
  ASSIGN_OR_RETURN(const MappedFile file, MappedFile::OpenInflated(path));
  const FileKind kind = Recognise(file.bytes().substr(0, FoundFile::kHeadBytes));
  absl::Status status;
  if (file.bytes().empty()) {
    status = absl::DataLossError("the file is empty");
  } else if (kind != FileKind::kOther && Describe(kind) != Describe(wanted)) {
    status =
        absl::DataLossError(absl::StrCat("holds ", Describe(kind), ", not ", Describe(wanted)));
  } else {
    status = read(file.bytes(), kind);
  }
  RETURN_IF_ERROR(file.CheckIntact());
  if (status.ok()) return status;
  return absl::DataLossError(absl::StrCat(path.string(), ": ", status.message()));
}

absl::Status ReadAnyGraph(absl::string_view bytes, FileKind kind, CostGraph& graph,
                          std::string* graph_def) {
  absl::Status status;
  std::string encoded;
  if (kind != FileKind::kGraph) {
    std::string storage;
    status = EncodeTextGraph(DecodeText(bytes, storage), encoded);
    // Content that was not recognised may still be binary, with its fields in another order.
    if (kind == FileKind::kTextGraph || !encoded.empty()) {
      bytes = encoded;
    } else {
      status = absl::OkStatus();
    }
  }
  const absl::Status read = ReadGraph(bytes, graph);
  if (graph_def != nullptr && read.ok()) *graph_def = std::string(bytes);
  status.Update(read);
  return status;
}

void NoteMissingStreams(CostGraph& graph) {
  for (const auto& [step, schedule] : graph.schedules) {
    const auto is_on_gpu = [](const cost_graph::Execution& run) {
      return absl::StrContains(run.lane, "gpu");
    };
    if (std::ranges::any_of(schedule.runs, is_on_gpu) &&
        std::ranges::none_of(schedule.runs, &cost_graph::Execution::is_kernel)) {
      graph.diagnostics.Note(
          "steps have GPU ops but no kernel times (no stream:all device), so accelerator time "
          "reads 0; TensorFlow needs libcupti to record them");
    }
  }
}

void DescribeGaps(CostGraph& graph) {
  graph.gaps.fields[cost_graph::kInstruction] = "tfprof's files hold no compiled program";
  if (!graph.read_tensor) {
    graph.gaps.fields[cost_graph::kTensorValue] = "no checkpoint was loaded; see --checkpoint_path";
  }
  if (std::ranges::all_of(graph.nodes(),
                          [](auto& node) { return node.stack == cost_graph::kNoStack; })) {
    graph.gaps.code_view = "no node has a stack trace; they come from --op_log_path or a profile";
  }
  if (graph.steps.empty()) graph.gaps.graph_timeline = "no step was loaded; see --run_meta_path";
}

}  // namespace

Part Inputs::Files() const {
  Part files = profiles;
  for (const auto& [step, file] : run_metas) files.push_back(file);
  files.insert(files.end(), {graph, op_log});
  std::erase(files, fs::path());
  std::ranges::sort(files);
  return files;
}

FileKind KindOf(FoundFile& file) { return Recognise(file.Head()); }

Inputs ChooseInputs(absl::Span<FoundFile> files) {
  std::map<FileKind, std::vector<fs::path>> by_kind;
  for (FoundFile& file : files) {
    if (!file.is_taken) by_kind[KindOf(file)].push_back(file.path);
  }
  for (auto& [kind, paths] : by_kind) {
    std::ranges::sort(paths, [](auto& a, auto& b) { return NaturalLess(a.native(), b.native()); });
  }
  Inputs inputs = {.graph = ChooseGraph(by_kind[FileKind::kGraph], by_kind[FileKind::kTextGraph]),
                   .run_metas = NumberSteps(by_kind[FileKind::kRunMeta])};
  if ((inputs.graph.empty() || inputs.run_metas.empty()) && !by_kind[FileKind::kProfile].empty()) {
    return {.profiles = by_kind[FileKind::kProfile]};
  }
  if (!inputs.graph.empty() && !by_kind[FileKind::kOpLog].empty()) {
    inputs.op_log = by_kind[FileKind::kOpLog].back();
  }
  return inputs;
}

Inputs ChooseInputs(const Part& part) {
  std::vector<FoundFile> files;
  for (const fs::path& path : part) files.push_back({.path = path, .is_named = true});
  return ChooseInputs(absl::MakeSpan(files));
}

absl::StatusOr<CostGraph> LoadCostGraph(const Inputs& inputs, std::string* graph_def) {
  CostGraph graph;
  const auto load = [&graph](const fs::path& path, FileKind wanted, Reader read) {
    if (!path.empty()) graph.diagnostics.FailIfError(ReadFile(path, wanted, read));
  };
  for (const fs::path& profile : inputs.profiles) {
    load(profile, FileKind::kProfile,
         [&](absl::string_view bytes, FileKind) { return ReadProfile(bytes, graph); });
  }
  load(inputs.graph, FileKind::kGraph, [&](absl::string_view bytes, FileKind kind) {
    return ReadAnyGraph(bytes, kind, graph, graph_def);
  });
  load(inputs.op_log, FileKind::kOpLog,
       [&](absl::string_view bytes, FileKind) { return ReadOpLog(bytes, graph); });
  if (!inputs.checkpoint.empty()) {
    graph.diagnostics.FailIfError(
        AttachCheckpoint(inputs.checkpoint, inputs.profiles.empty(), graph));
  }
  const bool has_graph_def = graph.size() > 0;
  for (const auto& run_meta : inputs.run_metas) {
    load(run_meta.second, FileKind::kRunMeta, [&](absl::string_view bytes, FileKind) {
      return ReadRunMeta(bytes, run_meta.first, has_graph_def, graph);
    });
  }
  if (graph.size() == 0) {
    std::vector<std::string> causes;
    for (const Diagnostic& entry : graph.diagnostics.entries()) {
      if (entry.is_failure) causes.push_back(entry.message);
    }
    if (causes.empty()) causes = {"the tfprof files hold no node"};
    return absl::DataLossError(absl::StrJoin(causes, "; "));
  }
  NoteMissingStreams(graph);
  DescribeGaps(graph);
  return graph;
}

}  // namespace tbforge::tfprof
