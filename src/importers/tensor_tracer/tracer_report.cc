#include "importers/tensor_tracer/tracer_report.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/limits.h"
#include "importers/tensor_tracer/model_names.h"
#include "proto/graph.pb.h"
#include "proto/tracer_report.pb.h"

namespace tbforge::tensor_tracer {
namespace {

constexpr absl::string_view kSectionBegin = "!!!!!!! section-begin: ";
constexpr absl::string_view kIdleReason = "not-traced-not-in-exec-path";

// Names and types are copied along edges, so absurdly long ones would multiply.
constexpr size_t kMaxCopiedBytes = 2048;

struct GraphNode {
  absl::string_view type;
  std::vector<std::string> inputs;  // Tensor names, without control inputs.
  bool is_idle = false;             // Not needed for what the session fetches.
};
using Graph = absl::flat_hash_map<absl::string_view, GraphNode>;
using Names = absl::flat_hash_set<absl::string_view>;

absl::string_view OpOf(absl::string_view tensor) { return tensor.substr(0, tensor.rfind(':')); }

// Looks a short way upstream, past the reshapes and identities that the tracer leaves out.
absl::string_view NearestTraced(absl::string_view tensor, const Graph& graph, const Names& traced) {
  constexpr size_t kMaxVisits = 24;
  std::vector<absl::string_view> queue = {tensor};
  for (size_t i = 0; i < queue.size(); ++i) {
    if (traced.contains(queue[i])) return queue[i];
    const auto op = graph.find(OpOf(queue[i]));
    // What lies behind a shape does not flow into the values.
    if (op == graph.end() || absl::StartsWith(op->second.type, "Shape")) continue;
    for (const std::string& input : op->second.inputs) {
      if (queue.size() == kMaxVisits) break;
      queue.emplace_back(input);
    }
  }
  return {};
}

void AddGraphFacts(const Graph& graph, std::vector<Tensor>& tensors) {
  constexpr size_t kMaxInputs = 16;
  Names traced(tensors.size());
  for (const Tensor& tensor : tensors) traced.insert(tensor.name);
  Names consumed(graph.size());
  for (const auto& [name, op] : graph) {
    if (!op.is_idle) consumed.insert(op.inputs.begin(), op.inputs.end());
  }
  for (Tensor& tensor : tensors) {
    const auto op = graph.find(tensor.op_name());
    if (op == graph.end()) continue;
    tensor.op_type = std::string(op->second.type.substr(0, kMaxCopiedBytes));
    tensor.is_consumed = consumed.contains(tensor.name);
    for (const std::string& input : op->second.inputs) {
      if (tensor.inputs.size() == kMaxInputs) break;
      tensor.inputs.push_back({input, std::string(NearestTraced(input, graph, traced))});
    }
  }
}

absl::Status CheckNames(const std::vector<Tensor>& tensors) {
  Names seen;
  for (const Tensor& tensor : tensors) {
    if (tensor.name.empty() || tensor.name.size() > kMaxNameBytes ||
        !seen.insert(tensor.name).second) {
      return absl::DataLossError(absl::StrCat("the report has no usable name for traced tensor ",
                                              &tensor - tensors.data()));
    }
  }
  return absl::OkStatus();
}

Graph IndexGraph(const tf::GraphDef& graph_def) {
  Graph graph;
  graph.reserve(graph_def.node_size());
  for (const tf::NodeDef& node : graph_def.node()) {
    GraphNode& op = graph[node.name()];
    op.type = node.op();
    for (const std::string& input : node.input()) {
      if (absl::StartsWith(input, "^") || input.size() > kMaxCopiedBytes) continue;
      op.inputs.push_back(absl::StrContains(input, ':') ? input : input + ":0");
    }
  }
  return graph;
}

std::pair<absl::string_view, absl::string_view> SplitFirstWord(absl::string_view text) {
  return absl::StrSplit(text, absl::MaxSplits(' ', 1));
}

// `"a name" rest` gives both parts. Names are not escaped, and the rest holds no quote.
std::pair<absl::string_view, absl::string_view> SplitQuoted(absl::string_view text) {
  const size_t close = text.rfind('"');
  if (!absl::StartsWith(text, "\"") || close == 0) return {};
  return {text.substr(1, close - 1), absl::StripAsciiWhitespace(text.substr(close + 1))};
}

}  // namespace

bool IsReportProto(absl::string_view head) {
  // The config comes first, and its version first in that.
  return absl::StartsWith(head, "\n") &&
         absl::StrContains(head.substr(0, 28), "\n\x17use-outside-compilation");
}

absl::StatusOr<TracerReport> ParseReportProto(absl::string_view bytes) {
  google::protobuf::Arena arena;
  auto& proto = *tf::TensorTracerReport::default_instance().New(&arena);
  if (bytes.size() > INT_MAX ||
      !proto.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      proto.tensordef().empty()) {
    return absl::DataLossError("the report proto is cut short or damaged");
  }
  TracerReport report = {.mode = proto.config().trace_mode(),
                         .replicas = proto.config().num_cores()};
  for (const std::string& name : proto.config().signatures()) {
    report.signatures.push_back(ParseTracerSignature(name));
  }
  auto& graph_def = *tf::GraphDef::default_instance().New(&arena);
  if (!graph_def.ParseFromString(proto.graphdef())) {
    return absl::DataLossError("the graph in the report proto is damaged");
  }
  report.graph_def = std::move(*proto.mutable_graphdef());
  Graph graph = IndexGraph(graph_def);

  report.tensors.resize(std::ranges::count_if(
      proto.tensordef(), [](const auto& entry) { return entry.value().is_traced(); }));
  for (const auto& entry : proto.tensordef()) {
    const tf::TensorTracerReport::TensorDef& def = entry.value();
    const auto [op_index, reason] = SplitFirstWord(def.explanation());
    if (reason == kIdleReason) graph[OpOf(def.name())].is_idle = true;
    if (!def.is_traced() || static_cast<size_t>(def.cache_index()) >= report.tensors.size()) {
      continue;
    }
    Tensor& tensor = report.tensors[def.cache_index()];
    tensor.name = def.name();
    if (!absl::SimpleAtoi(op_index, &tensor.op_index)) tensor.op_index = -1;
  }
  if (absl::Status named = CheckNames(report.tensors); !named.ok()) return named;
  AddGraphFacts(graph, report.tensors);
  return report;
}

bool TextReportParser::StartsAnother(absl::string_view line) const {
  return !ops_.empty() && absl::ConsumePrefix(&line, kSectionBegin) && line == "configuration";
}

void TextReportParser::AddLine(absl::string_view line) {
  if (absl::ConsumePrefix(&line, kSectionBegin)) {
    section_ = std::string(line);
    return;
  }
  if (absl::StartsWith(line, "!!!!!!! ")) return;
  const auto [first, rest] = SplitFirstWord(line);
  int64_t number = 0;
  if (section_ == "configuration") {
    if (first == "trace-mode:") mode_ = std::string(rest);
    if (first == "num-replicas:" && absl::SimpleAtoi(rest, &number)) replicas_ = number;
  } else if (section_ == "tensor_tracer_checkpoint") {
    trace_points_[std::string(first)] = std::string(rest);
  } else if (section_ == "reason") {
    if (absl::EndsWith(line, kIdleReason)) idle_ops_.emplace(OpOf(SplitQuoted(line).first));
  } else if (first == "number-of-indices:" && absl::SimpleAtoi(rest, &number)) {
    traced_count_ = number;
  } else {
    AddListLine(line);
  }
}

//   op-list:          66 "dense_1/MatMul" MatMul 61
//   tensor-list:      61 "dense_1/MatMul:0" 67 140
//   cache-index-map:  9 61
void TextReportParser::AddListLine(absl::string_view line) {
  const auto [first, rest] = SplitFirstWord(line);
  int64_t index = 0;
  int64_t other = 0;
  if (!absl::SimpleAtoi(first, &index)) return;
  const auto [name, tail] = SplitQuoted(rest);
  if (section_ == "op-list") {
    ops_[index] = {std::string(name), std::string(SplitFirstWord(tail).first)};
  } else if (section_ == "tensor-list") {
    TensorLine& tensor = tensors_[index] = {std::string(name)};
    for (const absl::string_view consumer : absl::StrSplit(tail, ' ')) {
      if (absl::SimpleAtoi(consumer, &other)) tensor.consumers.push_back(other);
    }
  } else if (section_ == "cache-index-map" && absl::SimpleAtoi(rest, &other)) {
    tensor_by_cache_index_[index] = other;
  }
}

absl::StatusOr<TracerReport> TextReportParser::Finish() const {
  if (traced_count_ != std::ssize(tensor_by_cache_index_)) {
    return absl::DataLossError("the report's cache-index-map is missing or incomplete");
  }
  Graph graph;
  absl::flat_hash_map<absl::string_view, int64_t> index_by_op;
  for (const auto& [index, op] : ops_) {
    graph[op.name] = {.type = op.type, .is_idle = idle_ops_.contains(op.name)};
    index_by_op[op.name] = index;
  }
  for (const auto& [index, tensor] : tensors_) {
    if (tensor.name.size() > kMaxCopiedBytes) continue;
    for (const int64_t consumer : tensor.consumers) {
      const auto op = ops_.find(consumer);
      if (op != ops_.end()) graph[op->second.name].inputs.push_back(tensor.name);
    }
  }
  TracerReport report = {.mode = mode_, .replicas = replicas_};
  for (const auto& [cache_index, tensor_index] : tensor_by_cache_index_) {
    const auto line = tensors_.find(tensor_index);
    const bool is_known = line != tensors_.end() && cache_index == std::ssize(report.tensors);
    Tensor& tensor = report.tensors.emplace_back();
    if (is_known) tensor.name = line->second.name;
    if (const auto op = index_by_op.find(tensor.op_name()); op != index_by_op.end()) {
      tensor.op_index = op->second;
    }
    if (const auto point = trace_points_.find(tensor.name); point != trace_points_.end()) {
      tensor.trace_point = point->second;
    }
  }
  if (absl::Status named = CheckNames(report.tensors); !named.ok()) return named;
  AddGraphFacts(graph, report.tensors);
  return report;
}

}  // namespace tbforge::tensor_tracer
