#include "importers/tfprof/node_parts.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/limits.h"
#include "base/units.h"

namespace tbforge::tfprof {

std::vector<int64_t> ReadSizes(MessageReader& reader, absl::string_view shape) {
  std::vector<int64_t> sizes;
  for (const WireField& dim : reader.Fields(shape)) {
    if (dim.tag == BytesTag(2)) sizes.push_back(reader.Integer(dim.bytes(), 1));
  }
  return sizes;
}

absl::string_view InternShape(absl::Span<const int64_t> sizes, const char* place,
                              MessageReader& reader, cost_graph::CostGraph& graph) {
  if (sizes.size() <= kMaxTensorRank) return graph.Intern(absl::StrJoin(sizes, "x"));
  reader.Fail(place, absl::StrCat("a shape has more than the limit of ", kMaxTensorRank, " axes"));
  return {};
}

void CountParams(absl::Span<const int64_t> sizes, cost_graph::Node& node) {
  node.params = sizes.empty() ? 0 : 1;
  for (const int64_t size : sizes) {
    node.params = cost_graph::ClampedProduct(node.params, std::max<int64_t>(size, 0));
  }
}

StackReader::StackReader(MessageReader& reader, uint32_t table_field, cost_graph::CostGraph& graph)
    : reader_(reader), graph_(graph) {
  // A fault is left for the main pass, which keeps the nodes before it.
  MessageReader ahead(reader.file());
  for (const WireField& entry : ahead.Fields(ahead.file())) {
    if (entry.tag == BytesTag(table_field)) {
      table_[ahead.Integer(entry.bytes(), 1)] = ahead.Bytes(entry.bytes(), 2);
    }
  }
  if (!ahead.ok())
    graph.diagnostics.Note("the names in stack traces may be lost in a damaged file");
}

cost_graph::StackId StackReader::Read(absl::string_view code_def) {
  const auto [known, is_new] = stacks_.try_emplace(code_def, cost_graph::kNoStack);
  if (!is_new) return known->second;
  int depth = 0;
  for (const WireField& trace : reader_.Fields(code_def)) {
    if (trace.tag != BytesTag(1)) continue;
    cost_graph::Frame frame = ReadFrame(trace.bytes());
    if (++depth > kMaxNesting) {
      reader_.Fail(trace.data,
                   "a stack has more than the limit of " + Counted(kMaxNesting, "frame"));
    } else if (frame.file.size() + frame.function.size() > cost_graph::kMaxFrameBytes) {
      reader_.Fail(trace.data, "a stack frame is longer than the limit of " +
                                   HumanBytes(cost_graph::kMaxFrameBytes));
    } else {
      frame.caller = known->second;
      known->second = graph_.Push(frame);
    }
  }
  return known->second;
}

cost_graph::Frame StackReader::ReadFrame(absl::string_view trace) {
  return {.file = Text(reader_.Integer(trace, 6), reader_.Bytes(trace, 1)),
          .function = Text(reader_.Integer(trace, 7), reader_.Bytes(trace, 3)),
          .line = static_cast<int32_t>(reader_.Integer(trace, 2)),
          .function_line = static_cast<int32_t>(reader_.Integer(trace, 5))};
}

absl::string_view StackReader::Text(int64_t id, absl::string_view inline_text) {
  if (!inline_text.empty()) return inline_text;
  if (const auto found = table_.find(id); found != table_.end()) return found->second;
  graph_.diagnostics.Note("names missing from the table of stack traces are shown as ?");
  return "?";
}

}  // namespace tbforge::tfprof
