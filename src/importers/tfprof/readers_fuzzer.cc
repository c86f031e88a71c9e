// One of tfprof's files or a checkpoint index, or several files joined by "\n--\n".
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_split.h"
#include "importers/tfprof/checkpoint_index.h"
#include "importers/tfprof/file_kind.h"
#include "importers/tfprof/readers.h"
#include "importers/tfprof/summary.h"
#include "query/exercise.h"

namespace tbforge::tfprof {
namespace {

absl::Status ReadAny(absl::string_view file, cost_graph::CostGraph& graph) {
  switch (Recognise(file.substr(0, FoundFile::kHeadBytes))) {
    case FileKind::kGraph:
      return ReadGraph(file, graph);
    case FileKind::kTextGraph: {
      std::string encoded;
      EncodeTextGraph(file, encoded).IgnoreError();
      return ReadGraph(encoded, graph);
    }
    case FileKind::kRunMeta:
      return ReadRunMeta(file, std::ssize(graph.steps), graph.size() > 0, graph);
    case FileKind::kOpLog:
      return ReadOpLog(file, graph);
    case FileKind::kProfile:
      return ReadProfile(file, graph);
    case FileKind::kOther:
      break;
  }
  return ReadCheckpointIndex(file).status();
}

}  // namespace
}  // namespace tbforge::tfprof

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  tbforge::cost_graph::CostGraph graph;
  for (const absl::string_view file : absl::StrSplit(bytes, "\n--\n")) {
    tbforge::tfprof::ReadAny(file, graph).IgnoreError();
  }
  tbforge::query::Exercise(graph);
  tbforge::Report report;
  tbforge::tfprof::Summarize(tbforge::tfprof::Measure(graph, {}, ""), report);
  return 0;
}
