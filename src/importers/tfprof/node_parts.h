// The parts of a node that several of tfprof's messages store alike.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/message_reader.h"
#include "cost_graph/cost_graph.h"

namespace tbforge::tfprof {

// The sizes in a TensorShapeProto. Unknown rank gives none, and so does a scalar.
std::vector<int64_t> ReadSizes(MessageReader& reader, absl::string_view shape);

// As the cost graph writes shapes. `place` is blamed if there are too many axes.
absl::string_view InternShape(absl::Span<const int64_t> sizes, const char* place,
                              MessageReader& reader, cost_graph::CostGraph& graph);

// Gives `node` the parameters of a tensor of these sizes, or none if one is unknown.
void CountParams(absl::Span<const int64_t> sizes, cost_graph::Node& node);

// Reads CodeDef messages, whose text is mostly in a table at the end of the file.
class StackReader {
 public:
  // `table_field` is the number of that table among the file's top-level fields.
  StackReader(MessageReader& reader, uint32_t table_field, cost_graph::CostGraph& graph);

  cost_graph::StackId Read(absl::string_view code_def);

 private:
  cost_graph::Frame ReadFrame(absl::string_view trace);
  absl::string_view Text(int64_t id, absl::string_view inline_text);

  MessageReader& reader_;
  cost_graph::CostGraph& graph_;
  absl::flat_hash_map<int64_t, absl::string_view> table_;
  absl::flat_hash_map<absl::string_view, cost_graph::StackId> stacks_;  // Most nodes share theirs.
};

}  // namespace tbforge::tfprof
