// What tbforge has to say about one source, in terms that belong to no input or output format.
// All text is plain and may hold any bytes from input: escaping it is each writer's job.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/diagnostics.h"
#include "base/lazy.h"
#include "report/table.h"

namespace tbforge {

namespace pb {
class TimelineExtract;
}  // namespace pb

enum class Severity : uint8_t { kInfo, kWarning, kError };

absl::string_view SeverityName(Severity severity);  // "info", "warning" or "error"

// Where a reader can see what a finding says.
struct Evidence {
  std::string table;
  std::map<std::string, std::string> row_key;  // Cells that pick out a row, by column.
  std::string sort_by;                         // A column whose largest values show the finding.
  std::optional<size_t> row;  // The first row that has `row_key`; Report::LocateEvidence sets it.
  std::string tensor;         // A row of the heat map, at the finding's step.

  bool operator==(const Evidence&) const = default;
};

struct Finding {
  std::string code;
  Severity severity = Severity::kInfo;
  std::string message;  // What happened, with the evidence.
  std::string advice;   // What to try next.
  std::string subject;  // The tensor, op, function or host, if there is one.
  std::optional<int64_t> step;
  std::optional<int64_t> core;
  Evidence evidence;
  std::string location;  // "file:line" of the subject, if the input holds it.
  // What its repair is expected to take off a step. Such a finding is a row of `opportunities` too.
  std::optional<double> saving_us;

  bool operator==(const Finding&) const = default;
};

// A headline number. Those of a run's sources make its trend.
struct Figure {
  std::string name;   // "step_time_us"
  std::string label;  // "Step time (median)"
  Unit unit = Unit::kNone;
  double value = 0;
  std::string column;  // The column of the `steps` table that it sums up, if there is one.

  bool operator==(const Figure&) const = default;
};

// A value over steps, in the order of execution. Steps may repeat or fall back.
struct Series {
  std::string tag;  // "group/name", the same in every run; see plugin_meta/catalogue.
  std::vector<int64_t> steps;
  std::vector<float> values;

  void Add(int64_t step, double value) {
    steps.push_back(step);
    values.push_back(static_cast<float>(value));
  }
  bool operator==(const Series&) const = default;
};

struct Histogram {
  struct Bucket {
    double left = 0;
    double right = 0;
    double count = 0;
    bool operator==(const Bucket&) const = default;
  };

  std::string tag;
  int64_t step = 0;
  std::vector<Bucket> buckets;

  bool operator==(const Histogram&) const = default;
};

// At most `max_buckets` equal buckets over the finite ones of `values`.
std::vector<Histogram::Bucket> MakeBuckets(absl::Span<const double> values, int max_buckets = 30);

// Quantities that add up, drawn on top of each other over a shared x axis.
struct StackedChart {
  struct Layer {
    std::string label;
    std::vector<float> values;  // One per x.
    bool operator==(const Layer&) const = default;
  };

  std::string tag;
  std::string title;
  std::string x_label;
  Unit x_unit = Unit::kIdentifier;  // Identifiers are drawn as bars, anything else as an area.
  Unit y_unit = Unit::kNone;
  std::vector<double> x;
  std::vector<Layer> layers;
  std::vector<Layer> lines;  // Drawn over the stack, and no part of its sum: a capacity, say.

  bool operator==(const StackedChart&) const = default;
};

// Magnitudes by row and step. NaN and infinity stand for themselves; a negative value is unknown.
struct HeatMap {
  struct Mark {
    size_t row = 0;
    size_t column = 0;

    bool operator==(const Mark&) const = default;
  };

  std::string tag;
  std::string title;
  std::vector<std::string> rows;
  std::vector<int64_t> steps;
  std::vector<float> values;  // Row by row.
  std::optional<Mark> mark;   // The cell that a finding blames.

  bool operator==(const HeatMap&) const = default;
};

// Ops by their FLOPs per byte and their FLOP/s, under the peaks of one device.
struct RooflineChart {
  struct Roof {
    std::string label;
    double flops_per_s = 0;

    bool operator==(const Roof&) const = default;
  };
  struct Point {
    std::string label;
    double flops_per_byte = 0;
    double flops_per_s = 0;
    double percent = 0;  // Of all op time.

    bool operator==(const Point&) const = default;
  };

  std::string tag;
  std::string title;
  std::optional<double> bytes_per_s;
  std::vector<Roof> roofs;
  std::vector<Point> points;  // The costliest first.

  bool operator==(const RooflineChart&) const = default;
};

// Nested totals, such as time by scope.
struct Tree {
  struct Node {
    std::string label;
    int depth = 0;  // From 0.
    double self = 0;
    double total = 0;
    bool operator==(const Node&) const = default;
  };

  std::string name;
  std::string title;
  Unit unit = Unit::kNone;
  Lazy<std::vector<Node>> nodes;  // Each before its children; siblings by falling total.
  bool is_detail = false;         // Overviews leave it out.

  bool operator==(const Tree&) const = default;
};

// The nodes of a Tree from the own value of each path ("encoder/attention").
std::vector<Tree::Node> NestPaths(
    absl::Span<const std::pair<absl::string_view, double>> self_by_path, char separator = '/');

// A model's graph as TensorFlow's serialized messages, which is how viewers take it.
struct ModelGraph {
  std::string graph_def;
  std::map<std::string, std::string> run_metadata_by_label;

  bool operator==(const ModelGraph&) const = default;
};

// The steps that a Report's figures are about.
struct MeasuredSteps {
  std::string name;  // Of their marker or function.
  // Their rows in the `steps` table. A step that ran on several hosts has the row of the slowest.
  std::vector<size_t> rows;
  // What a total over the profile is divided by to give a mean per step and host. In a source
  // without steps, it is the number of times that its program ran, or 0.
  size_t divisor = 0;

  bool operator==(const MeasuredSteps&) const = default;
};

struct Report {
  std::string kind;
  std::string name;
  std::vector<std::string> inputs;

  std::string subtitle;  // What was measured, in one line: "10 steps on 2 hosts with 8 GPUs".
  std::string headline;  // The answer in a sentence or two, for those who read no further.
  double wall_time = 0;  // Unix seconds, from the input.
  double end_time = 0;   // When the recording stopped, if it is one of a session. Otherwise 0.

  // Where the source lies in training, if it is one of a series of captures: its place in the
  // trend.
  std::optional<int64_t> trend_step;

  MeasuredSteps steps;

  std::vector<Finding> findings;  // Most urgent first.
  std::vector<Figure> figures;
  std::vector<Table> tables;
  std::vector<Tree> trees;
  std::vector<Series> series;  // Most important first: the tag budget cuts from the end.
  std::vector<Histogram> histograms;
  std::vector<StackedChart> charts;
  std::vector<RooflineChart> rooflines;
  std::vector<HeatMap> heat_maps;
  ModelGraph graph;
  std::shared_ptr<const pb::TimelineExtract> timeline;  // It may be null.
  std::map<std::string, std::string> files;  // Written beside the event file: "tf_functions.pb".
  Diagnostics diagnostics;
  std::string usage_error;  // Set if an option names something that the source lacks.

  // Takes over the lists, files and diagnostics of `part`; its other fields must be unset.
  void Append(Report part);

  // Finds the row of each finding's evidence, once all tables are there.
  void LocateEvidence();

  // The subtitle followed by the headline.
  std::string Summary() const { return headline.empty() ? subtitle : subtitle + ". " + headline; }
  const Table* FindTable(absl::string_view table_name) const;
  std::optional<double> FindFigure(absl::string_view figure_name) const;

  bool operator==(const Report&) const = default;
};

}  // namespace tbforge
