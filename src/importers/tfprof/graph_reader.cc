#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

#include <climits>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/message_reader.h"
#include "base/text.h"
#include "importers/tfprof/node_parts.h"
#include "importers/tfprof/readers.h"
#include "proto/graph.pb.h"

namespace tbforge::tfprof {
namespace {

using cost_graph::kNoNode;
using cost_graph::NodeId;

class GraphReader {
 public:
  GraphReader(absl::string_view bytes, cost_graph::CostGraph& graph)
      : reader_(bytes), graph_(graph) {}

  absl::Status Read() {
    for (const WireField& node : reader_.Fields(reader_.file())) {
      if (node.tag == BytesTag(1)) ReadNode(node.bytes());
    }
    for (const auto& [id, text] : inputs_) graph_.node(id).inputs.push_back(Resolve(text));
    return reader_.status();
  }

 private:
  void ReadNode(absl::string_view message) {
    const absl::string_view name = reader_.Bytes(message, 1);
    if (!reader_.ok()) return;
    if (graph_.Find(name) != kNoNode) {
      graph_.diagnostics.Note("graph nodes whose name repeats an earlier one are ignored");
      return;
    }
    const absl::StatusOr<NodeId> id = graph_.Add(name, reader_.Bytes(message, 2));
    if (!id.ok()) return reader_.Fail(message.data(), id.status().message());
    for (const WireField& field : reader_.Fields(message)) {
      if (field.tag == BytesTag(3)) inputs_.emplace_back(*id, field.bytes());
      if (field.tag == BytesTag(5)) ReadAttribute(field.bytes(), graph_.node(*id));
    }
  }

  // tfprof takes a scalar for a vector of one.
  std::vector<int64_t> Sizes(absl::string_view shape) {
    std::vector<int64_t> sizes = ReadSizes(reader_, shape);
    if (sizes.empty() && reader_.Integer(shape, 3) == 0) sizes = {1};
    return sizes;
  }

  void ReadAttribute(absl::string_view entry, cost_graph::Node& node) {
    const absl::string_view key = reader_.Bytes(entry, 1);
    const absl::string_view value = reader_.Bytes(entry, 2);
    if (key == "data_format") {
      node.data_format = graph_.Intern(reader_.Bytes(value, 2));
    } else if (key == "shape") {
      for (const WireField& shape : reader_.Fields(value)) {
        if (shape.tag != BytesTag(7)) continue;
        const std::vector<int64_t> sizes = Sizes(shape.bytes());
        node.shape = InternShape(sizes, shape.data, reader_, graph_);
        CountParams(sizes, node);
      }
    } else if (key == "_output_shapes") {
      for (const WireField& shape : reader_.Fields(reader_.Bytes(value, 1))) {
        if (shape.tag != BytesTag(7)) continue;
        node.output_shapes.push_back(
            InternShape(Sizes(shape.bytes()), shape.data, reader_, graph_));
      }
    }
  }

  // "name", "name:1" or, for a control input, "^name".
  cost_graph::Input Resolve(absl::string_view text) {
    absl::ConsumePrefix(&text, "^");
    const size_t colon = text.find(':');
    cost_graph::Input input = {.node = graph_.Find(text.substr(0, colon))};
    if (colon != text.npos && !absl::SimpleAtoi(text.substr(colon + 1), &input.output)) {
      input.output = -1;
    }
    if (input.node == kNoNode) graph_.diagnostics.Note("inputs name a node that the graph lacks");
    return input;
  }

  MessageReader reader_;
  cost_graph::CostGraph& graph_;
  std::vector<std::pair<NodeId, absl::string_view>> inputs_;  // A node may precede its inputs.
};

class FirstError : public google::protobuf::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int line, int column, absl::string_view message) override {
#else
  void AddError(int line, int column, const std::string& message) override {
#endif

    status.Update(absl::DataLossError(absl::StrCat("at line ", line + 1, ", column ", column + 1,
                                                   ": ", Shorten(RepairUtf8(message), 200))));
  }

  absl::Status status;
};

}  // namespace

absl::Status ReadGraph(absl::string_view graph_def, cost_graph::CostGraph& graph) {
  return GraphReader(graph_def, graph).Read();
}

absl::Status EncodeTextGraph(absl::string_view text, std::string& graph_def) {
  constexpr int kMaxMessageDepth = 100;
  if (text.size() > INT_MAX) return absl::ResourceExhaustedError("a text graph may be up to 2 GiB");
  FirstError errors;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(kMaxMessageDepth);
  google::protobuf::io::ArrayInputStream input(text.data(), static_cast<int>(text.size()));
  tf::GraphDef parsed;
  if (!parser.Parse(&input, &parsed) && parsed.node_size() > 0) parsed.mutable_node()->RemoveLast();
  graph_def = parsed.SerializeAsString();
  return errors.status;
}

absl::Status ReadOpLog(absl::string_view op_log, cost_graph::CostGraph& graph) {
  MessageReader reader(op_log);
  StackReader stacks(reader, 2, graph);
  for (const WireField& entry : reader.Fields(op_log)) {
    if (entry.tag != BytesTag(1)) continue;
    const NodeId id = graph.Find(reader.Bytes(entry.bytes(), 1));
    if (id == kNoNode) {
      graph.diagnostics.Note("op log entries for nodes that the graph lacks are ignored");
      continue;
    }
    cost_graph::Node& node = graph.node(id);
    for (const WireField& field : reader.Fields(entry.bytes())) {
      if (field.tag == VarintTag(2) && field.value != 0) node.float_ops_per_run = field.int64();
      if (field.tag == BytesTag(3)) node.AddType(graph.Intern(field.bytes()));
      if (field.tag == BytesTag(4) && node.stack == cost_graph::kNoStack) {
        node.stack = stacks.Read(field.bytes());
      }
    }
  }
  return reader.status();
}

}  // namespace tbforge::tfprof
