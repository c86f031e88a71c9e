// Which of tfprof's files belong together, and loading them as one cost graph.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "cost_graph/cost_graph.h"
#include "importers/tfprof/file_kind.h"
#include "report/format.h"

namespace tbforge::tfprof {

// Empty paths are not given.
struct Inputs {
  std::vector<std::filesystem::path> profiles;
  std::filesystem::path graph;
  std::map<int64_t, std::filesystem::path> run_metas;  // By step.
  std::filesystem::path op_log;
  std::filesystem::path checkpoint;  // Its prefix.

  // The files, without the checkpoint.
  Part Files() const;
};

// A file that is named may also be gzipped.
FileKind KindOf(FoundFile& file);

// Picks from the files of one folder. Separate files win over profiles, which have lost the output
// slots, if there is a graph with run metadata. Steps are the numbers that end the names of the run
// metadata files, or else count from 0.
Inputs ChooseInputs(absl::Span<FoundFile> files);
Inputs ChooseInputs(const Part& part);

// Fails only if no node could be read; lesser faults go into the graph's diagnostics. If
// `graph_def` is given it receives the binary graph.
absl::StatusOr<cost_graph::CostGraph> LoadCostGraph(const Inputs& inputs,
                                                    std::string* graph_def = nullptr);

}  // namespace tbforge::tfprof
