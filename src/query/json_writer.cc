#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "query/advise.h"
#include "query/writers.h"

namespace tbforge::query {
namespace {

constexpr std::array<absl::string_view, kMeasureCount> kKeys = {
    "requested_bytes",         "peak_bytes",      "residual_bytes", "output_bytes", "exec_micros",
    "accelerator_exec_micros", "cpu_exec_micros", "parameters",     "float_ops",    "run_count"};

class ResultWriter {
 public:
  ResultWriter(const Result& result, std::ostream& out) : result_(result), json_(&out) {}

  void Write(Diagnostics& diagnostics) {
    int open = 0;
    for (const Line& line : result_.lines) {
      for (; open > line.level; --open) Close();
      json_.StartObject();
      const Tally& tally = result_.tally(line);
      if (IsGrouped(result_.view())) {
        Group(result_.name(line), tally);
      } else {
        Single(result_.name(line), result_.node(line), tally);
      }
      if (const auto tensor = SelectedTensor(result_, line, diagnostics)) Tensor(*tensor);
      json_.Key("children");
      json_.StartArray();
      ++open;
    }
    for (; open > 0; --open) Close();
  }

 private:
  void Close() {
    json_.EndArray();
    json_.EndObject();
  }

  void Figure(absl::string_view prefix, Field measure, const Cost& cost) {
    json_.Key(absl::StrCat(prefix, kKeys[measure]));
    if (!result_.Knows(measure, cost)) {
      json_.Value(std::monostate());
    } else {
      WriteTime(cost[measure], IsTime(measure) ? result_.graph.ticks_per_micro() : 1, json_);
    }
  }

  void Figures(absl::string_view name, const Tally& tally, bool with_runs) {
    json_.Member("name", name);
    for (const Field measure : kMeasures) {
      if (measure == kOccurrence && !with_runs) continue;
      Figure("", measure, tally.own);
      Figure("total_", measure, tally.total);
    }
  }

  void Single(absl::string_view name, const Node* node, const Tally& tally) {
    Figures(name, tally, true);
    json_.Member("total_definition_count", tally.definitions);
    if (result_.settings.select[kInstruction] && node != nullptr && !node->instruction.empty())
      json_.Member("instruction", node->instruction);
    json_.Key("devices");
    json_.StartArray();
    if (node != nullptr && !node->device.empty()) json_.Value(node->device);
    json_.EndArray();
    json_.Key("input_shapes");
    json_.StartObject();
    for (size_t slot = 0; node != nullptr && slot < node->inputs.size(); ++slot) {
      json_.Key(absl::StrCat(slot));
      Shape(result_.graph.ShapeOf(node->inputs[slot]));
    }
    json_.EndObject();
  }

  void Group(absl::string_view name, const Tally& tally) {
    Figures(name, tally, false);
    json_.Key("graph_nodes");
    json_.StartArray();
    for (const NodeId id : tally.nodes) {
      const Node& node = result_.graph.node(id);
      const Cost cost = node.CostOf(result_.settings.step);
      json_.StartObject();
      Single(node.name, &node, {.own = cost, .total = cost, .definitions = 1});
      json_.EndObject();
    }
    json_.EndArray();
  }

  void Shape(absl::string_view shape) {
    json_.StartObject();
    if (shape.empty()) {
      json_.Member("unknown_rank", true);
    } else {
      json_.Key("dim");
      json_.StartArray();
      for (const int64_t size : ShapeSizes(shape)) {
        json_.StartObject();
        json_.Member("size", size);
        json_.EndObject();
      }
      json_.EndArray();
    }
    json_.EndObject();
  }

  void Tensor(const TensorValue& tensor) {
    json_.Key("tensor_value");
    json_.StartObject();
    json_.Member("dtype", tensor.type);
    json_.Key(tensor.real ? "value_double" : "value_int64");
    json_.StartArray();
    for (int64_t index = 0; index < tensor.size; ++index) {
      if (tensor.real) {
        json_.Real(tensor.Rounded(index));
      } else {
        json_.Value(tensor.integer(index));
      }
    }
    Close();
  }

  const Result& result_;
  JsonWriter json_;
};

}  // namespace

void WriteJson(const Result& result, std::ostream& out, Diagnostics& diagnostics) {
  ResultWriter(result, out).Write(diagnostics);
  out << "\n";
}

void WriteAdviceJson(const std::vector<CheckerAdvice>& advice, std::ostream& out) {
  JsonWriter json(&out);
  json.StartObject();
  json.Key("checkers");
  json.StartObject();
  for (const auto& [checker, reports] : advice) {
    json.Key(checker);
    json.StartObject();
    json.Key("reports");
    json.StartArray();
    for (const std::string& report : reports) json.Value(report);
    json.EndArray();
    json.EndObject();
  }
  json.EndObject();
  json.EndObject();
  out << "\n";
}

}  // namespace tbforge::query
