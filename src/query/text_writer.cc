#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "base/units.h"
#include "query/writers.h"

namespace tbforge::query {
namespace {

constexpr absl::string_view kUnknown = "--";

constexpr std::array<absl::string_view, 4> kViewNotes = {
    "Nodes nested by name. A cell is own/total, and -- marks a figure that does not count.",
    "Each node above its inputs. A cell is own/total, and -- marks a figure that does not count.",
    "Nodes under the code that made them. A cell is own/total; -- marks one that does not count.",
    "One row per op type. A cell is: own (share of this and all later rows, own share)."};

constexpr std::array<absl::string_view, kFieldCount> kTitles = {
    "requested bytes",      "peak bytes",
    "residual bytes",       "output bytes",
    "total execution time", "accelerator execution time",
    "cpu execution time",   "# parameters",
    "# float_ops",          "op count (run|defined)",
    "assigned devices",     "op types",
    "input shapes"};

// The unit is chosen before rounding, as tfprof does: 999,999 is "1000.00k".
std::string Scaled(int64_t value, std::initializer_list<absl::string_view> units) {
  const auto* unit = units.begin();
  if (value < 1000) return absl::StrCat(value, *unit);
  int64_t scale = 1;
  for (; unit + 1 != units.end() && value / scale >= 1000; ++unit) scale *= 1000;
  return absl::StrFormat("%.2f%s", static_cast<double>(value) / static_cast<double>(scale), *unit);
}

std::vector<Field> Columns(const Result& result) {
  std::vector<Field> order(kMeasures.begin(), kMeasures.begin() + kCpuMicros + 1);
  order.insert(IsGrouped(result.view()) ? order.end() : order.begin(), {kParams, kFloatOps});
  order.insert(order.end(), {kDevice, kOpTypes, kOccurrence, kInputShapes});
  const auto& select = result.settings.select;
  std::erase_if(order, [&](Field field) {
    const bool is_selected = select[field] || (IsTime(field) && select[kMicros]);
    return !is_selected || !result.graph.gaps.fields[field].empty();
  });
  return order;
}

class TextWriter {
 public:
  explicit TextWriter(const Result& result)
      : result_(result), graph_(result.graph), columns_(Columns(result)) {}

  std::string Legend() const {
    std::vector<absl::string_view> titles;
    for (const Field field : columns_) {
      titles.push_back(kTitles[field]);
      if (field == kBytes && !graph_.has_tfprof_units) titles.back() = "accessed bytes";
      if (field == kOccurrence && IsGrouped(result_.view())) {
        titles.back() = "op occurrence (run|defined)";
      }
    }
    return absl::StrCat("node name | ", absl::StrJoin(titles, " | "), "\n");
  }

  std::string TreeRow(const Line& line) const {
    std::vector<std::string> cells;
    for (const Field field : columns_) AddTreeCells(line, field, cells);
    return absl::StrCat(std::string(2 * static_cast<size_t>(line.level), ' '),
                        Printable(result_.name(line)), " (", absl::StrJoin(cells, ", "), ")\n");
  }

  std::string OpRow(const Line& line) const {
    const Tally& tally = result_.tally(line);
    std::vector<std::string> cells;
    std::string signatures;
    for (const Field field : columns_) {
      if (field == kInputShapes) {
        signatures = absl::StrCat("\n", Signatures(tally), "\n");
      } else if (field == kDevice || field == kOpTypes) {
        cells.push_back(Labels(tally, field));
      } else if (field == kOccurrence) {
        cells.push_back(
            absl::StrFormat("%10s", absl::StrCat(tally.own[field], "|", tally.nodes.size())));
      } else {
        cells.push_back(absl::StrFormat("%30s", OpCell(tally, field)));
      }
    }
    return absl::StrFormat("%-25s%s\n%s", Printable(result_.name(line)), absl::StrJoin(cells, ", "),
                           signatures);
  }

 private:
  std::string Figure(Field measure, int64_t value) const {
    if (IsTime(measure)) return FormatTime(value, graph_);
    return IsBytes(measure) ? Scaled(value, {"B", "KB", "MB"}) : Scaled(value, {"", "k", "m", "b"});
  }

  // The devices or types of the tally's nodes.
  std::string Labels(const Tally& tally, Field field) const {
    std::set<absl::string_view> labels;
    for (const NodeId id : tally.nodes) {
      const Node& node = graph_.node(id);
      if (field == kDevice) {
        labels.insert(node.device);
      } else {
        labels.insert(node.types.begin(), node.types.end());
      }
    }
    // Without a formatter, StrJoin hands memcpy the null pointer of a label that was never set.
    return Printable(absl::StrJoin(labels, "|", absl::AlphaNumFormatter()));
  }

  std::string InputShapes(const Node& node, absl::string_view separator) const {
    std::string text;
    for (size_t slot = 0; slot < node.inputs.size(); ++slot) {
      const absl::string_view shape = graph_.ShapeOf(node.inputs[slot]);
      absl::StrAppend(&text, slot == 0 ? "" : separator, slot, ":",
                      shape.empty() ? "unknown" : shape);
    }
    return text;
  }

  std::string TreeFigure(const Tally& tally, Field measure) const {
    const auto own = [&](int64_t value) {
      return tally.is_accounted ? absl::StrCat(value) : std::string(kUnknown);
    };
    if (measure == kOccurrence) {
      return absl::StrCat(own(tally.own[measure]), "/", tally.total[measure], "|", own(1), "/",
                          tally.definitions);
    }
    const bool is_known = result_.Knows(measure, tally.total);
    return absl::StrCat(
        is_known && tally.is_accounted ? Figure(measure, tally.own[measure]) : kUnknown, "/",
        is_known ? Figure(measure, tally.total[measure]) : kUnknown,
        measure == kParams ? " params" : "", measure == kFloatOps ? " flops" : "");
  }

  void AddTreeCells(const Line& line, Field field, std::vector<std::string>& cells) const {
    const Tally& tally = result_.tally(line);
    const Node* node = result_.node(line);
    const bool is_code = result_.view() == View::kCode;
    if (is_code && (field == kOccurrence || field == kInputShapes)) {
      cells.push_back(absl::StrCat(kFieldNames[field], " N/A in code view"));
    } else if (field == kDevice) {
      if (is_code ? !tally.nodes.empty() : node != nullptr && !node->device.empty()) {
        cells.push_back(Labels(tally, field));
      }
    } else if (field == kOpTypes) {
      cells.emplace_back(is_code || node != nullptr ? Labels(tally, field)
                                                    : MadeUpType(result_.view()));
    } else if (field == kInputShapes) {
      cells.push_back(node == nullptr ? "" : InputShapes(*node, "|"));
    } else {
      if (field == kParams && node != nullptr && !node->shape.empty()) {
        cells.emplace_back(node->shape);
      }
      cells.push_back(TreeFigure(tally, field));
    }
  }

  std::string OpCell(const Tally& tally, Field measure) const {
    if (!result_.Knows(measure, tally.own)) return std::string(kUnknown);
    const bool has_share = (IsBytes(measure) ? tally.own : tally.total)[measure] > 0;
    const auto share = [&](const Cost& cost) {
      const auto overall = static_cast<double>(result_.tallies[0].total[measure]);
      return has_share ? 100.0 * static_cast<double>(cost[measure]) / overall : 0.0;
    };
    const bool is_count = measure == kParams || measure == kFloatOps;
    return absl::StrFormat("%s%s%s (%.2f%%, %.2f%%)", Figure(measure, tally.own[measure]),
                           is_count ? " " : "", is_count ? kFieldNames[measure] : "",
                           share(tally.total), share(tally.own));
  }

  // One line for each distinct list of input shapes.
  std::string Signatures(const Tally& tally) const {
    std::map<std::string, Tally> by_shapes;
    for (const NodeId id : tally.nodes) {
      Tally& sum = by_shapes[InputShapes(graph_.node(id), ",\t")];
      sum.own += graph_.node(id).CostOf(result_.settings.step);
      ++sum.definitions;
    }
    std::multimap<int64_t, std::string, std::greater<>> by_runs;
    for (const auto& [shapes, sum] : by_shapes) {
      by_runs.emplace(sum.own[kOccurrence],
                      absl::StrFormat("input_type: %s\t(run*%d|defined*%d)\texec_time: %s\n",
                                      shapes, sum.own[kOccurrence], sum.definitions,
                                      FormatTime(sum.own[kMicros], graph_)));
    }
    std::string text;
    for (const auto& [runs, line] : by_runs) text += line;
    return text;
  }

  const Result& result_;
  const CostGraph& graph_;
  const std::vector<Field> columns_;
};

void WriteInstruction(const Result& result, const Line& line, std::ostream& out) {
  const Node* node = result.node(line);
  if (!result.settings.select[kInstruction] || node == nullptr) return;
  const std::string indent(2 * static_cast<size_t>(line.level) + 2, ' ');
  for (const absl::string_view text : absl::StrSplit(node->instruction, '\n', absl::SkipEmpty()))
    out << indent << "| " << Printable(text) << "\n";
}

std::string StepNote(const Result& result) {
  if (result.settings.step >= 0) return absl::StrCat("Figures of step ", result.settings.step, ".");
  const CostGraph& graph = result.graph;
  if (!graph.has_tfprof_units)
    return result.view() == View::kCode ? graph.code_mean_note : graph.mean_note;
  if (graph.steps.empty()) return "No step is loaded.";
  return absl::StrCat("Means over ", Counted(std::ssize(graph.steps), "step"), ".");
}

}  // namespace

std::string FormatTime(int64_t ticks, const CostGraph& graph) {
  if (graph.has_tfprof_units) return Scaled(ticks, {"us", "ms", "sec"});
  // Compiled ops often take less than a microsecond.
  const double micros = static_cast<double>(ticks) / static_cast<double>(graph.ticks_per_micro());
  if (ticks > 0 && micros < 10) return absl::StrFormat("%.2fus", micros);
  return Scaled(ClampedCount(micros), {"us", "ms", "sec"});
}

void WriteText(const Result& result, std::ostream& out, Diagnostics& diagnostics) {
  const TextWriter writer(result);
  out << "\nDoc:\n"
      << kViewNotes[static_cast<size_t>(result.view())] << "\n"
      << StepNote(result) << "\n\nProfile:\n"
      << writer.Legend();
  for (const Line& line : result.lines) {
    if (!out) return;
    if (result.view() != View::kOp) {
      out << writer.TreeRow(line);
      if (const auto tensor = SelectedTensor(result, line, diagnostics)) out << tensor->ToText();
      WriteInstruction(result, line, out);
    } else if (line.item != 0) {
      out << writer.OpRow(line);
    }
  }
}

}  // namespace tbforge::query
