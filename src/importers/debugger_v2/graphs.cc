#include "importers/debugger_v2/graphs.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/python_paths.h"
#include "report/scope.h"

namespace tbforge::debugger_v2 {
namespace {

// No real program chains more Identity ops or nests more graphs, but a damaged dump can loop.
constexpr size_t kLongestChain = 100;

bool IsUsersFile(absl::string_view path) {
  return !IsInInstalledPackage(path) && !absl::StrContains(path, "/lib/python3") &&
         !absl::StartsWith(path, "<frozen") &&
         !absl::StrContains(path, "__autograph_generated_file");
}

}  // namespace

absl::string_view Graph::Behind(absl::string_view input) const {
  for (size_t i = 0; i < kLongestChain; ++i) {
    const auto op = ops.find(input.substr(0, input.rfind(':')));
    if (op == ops.end() || op->second.type != "Identity" || op->second.inputs.empty()) break;
    input = op->second.inputs[0];
  }
  return input;
}

bool ReadsVariable(absl::string_view op_type) {
  return op_type == "ReadVariableOp" || absl::StartsWith(op_type, "ResourceGather");
}

bool UpdatesVariable(absl::string_view op_type) {
  return absl::StartsWith(op_type, "Assign") || absl::StartsWith(op_type, "ResourceApply") ||
         absl::StartsWith(op_type, "ResourceSparseApply") ||
         absl::StartsWith(op_type, "ResourceScatter");
}

Graphs::Graphs(const Dump& dump, Diagnostics& diagnostics) {
  tfdbg::Event event;
  std::vector<std::string> paths;
  for (Records records(dump.source_files, diagnostics); records.NextMessage(event);)
    paths.push_back(event.source_file().path());
  // Files are known by their place, so after a lost record the lines would be in the wrong ones.
  RecordReader check(dump.source_files.bytes);
  for (absl::string_view payload; check.Next(payload);) {
  }
  if (check.damaged_records() > 0) paths.clear();

  for (Records records(dump.stack_frames, diagnostics); records.NextMessage(event);) {
    const auto file = static_cast<size_t>(event.frame().place().file_index());
    if (file < paths.size() && absl::EndsWith(paths[file], "imperative_grad.py"))
      gradient_frames_.insert(event.frame().id());
    if (file < paths.size() && IsUsersFile(paths[file]))
      users_lines_[event.frame().id()] =
          absl::StrCat(paths[file], ":", event.frame().place().line());
  }
  for (Records records(dump.graphs, diagnostics); records.NextMessage(event);) {
    if (event.has_graph()) {
      Graph& graph = graphs_[event.graph().id()];
      graph.name = event.graph().name();
      graph.outer_id = event.graph().outer_id();
    } else if (event.has_op()) {
      const tfdbg::Event::Op& op = event.op();
      Graph& graph = graphs_[op.graph_id()];
      graph.ops[op.name()] = {
          op.type(), {op.input().begin(), op.input().end()}, UsersLine(op.location())};
      if (!UpdatesVariable(op.type())) continue;
      for (const std::string& input : op.input()) graph.stored.emplace(graph.Behind(input));
    }
  }
  for (auto& [id, graph] : graphs_) {
    graph.is_nested = !Find(graph.outer_id).name.empty();
    const bool has_gradients = std::ranges::any_of(
        graph.ops, [](const auto& op) { return ScopeOf(op.first).is_backward; });
    for (const absl::string_view around : IdsAround(id)) {
      sizes_[around].ops += std::ssize(graph.ops);
      sizes_[around].has_gradients |= has_gradients;
    }
  }
}

GraphSize Graphs::SizeWithin(absl::string_view id) const {
  const auto found = sizes_.find(id);
  return found == sizes_.end() ? GraphSize() : found->second;
}

const Graph& Graphs::Find(absl::string_view id) const {
  const auto found = graphs_.find(id);
  return found == graphs_.end() ? unknown_ : found->second;
}

std::vector<absl::string_view> Graphs::IdsAround(absl::string_view id) const {
  std::vector<absl::string_view> ids;
  for (; !id.empty() && ids.size() < kLongestChain; id = Find(id).outer_id) ids.push_back(id);
  return ids;
}

const Graph* Graphs::LikeliestTrainingFunction() const {
  const Graph* likeliest = nullptr;
  std::pair<bool, int64_t> most;
  for (const auto& [id, graph] : graphs_) {
    const std::pair rank(SizeWithin(id).has_gradients, SizeWithin(id).ops);
    if (graph.is_nested || graph.name.empty() || absl::StartsWith(graph.name, "Dataset_") ||
        rank <= most)
      continue;
    likeliest = &graph;
    most = rank;
  }
  return likeliest;
}

bool Graphs::IsUnderGradient(const tfdbg::Location& location) const {
  return std::ranges::any_of(
      location.frame_id(), [this](const std::string& id) { return gradient_frames_.contains(id); });
}

std::string Graphs::UsersLine(const tfdbg::Location& location) const {
  for (int i = location.frame_id_size() - 1; i >= 0; --i) {
    if (const auto found = users_lines_.find(location.frame_id(i)); found != users_lines_.end())
      return found->second;
  }
  return "";
}

}  // namespace tbforge::debugger_v2
