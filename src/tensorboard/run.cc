#include "tensorboard/run.h"

#include <string>
#include <utility>
#include <vector>

#include "export/markdown.h"
#include "tensorboard/blobs.h"
#include "tensorboard/budget.h"
#include "tensorboard/catalogue.h"
#include "tensorboard/pictures.h"

namespace tbforge::tensorboard {
namespace {

// The server renders Markdown anew for every view, and takes seconds over longer tables.
constexpr size_t kTextRows = 200;

// Of the charts, and then of the heat maps.
std::vector<Picture> DrawPictures(const Report& report, WorkerPool& pool) {
  const size_t charts = report.charts.size();
  std::vector<Picture> pictures(charts + report.heat_maps.size());
  pool.ForEach(pictures.size(), [&](size_t i) {
    pictures[i] = i < charts ? Draw(report.charts[i]) : Draw(report.heat_maps[i - charts]);
  });
  return pictures;
}

void AddPictures(const Report& report, absl::Span<const Picture> pictures, EventWriter& writer) {
  const size_t charts = report.charts.size();
  for (size_t i = 0; i < pictures.size(); ++i) {
    if (pictures[i].png.empty()) continue;
    writer.AddImage(i < charts ? report.charts[i].tag : report.heat_maps[i - charts].tag,
                    pictures[i]);
  }
}

void AddTables(const Report& report, EventWriter& writer) {
  for (const Table& table : report.tables) {
    if (table.is_on_demand() || table.size() == 0) continue;
    // TensorBoard squeezes a wide table until its numbers break between digits.
    writer.AddText("tables/" + table.name(),
                   MarkdownSection(table, kTextRows, /*with_details=*/false));
  }
  for (const Tree& tree : report.trees) {
    if (!tree.nodes.empty()) writer.AddText("trees/" + tree.name, MarkdownSection(tree, kTextRows));
  }
}

}  // namespace

Run MakeRun(const Report& report, int max_tags, WorkerPool& pool, Diagnostics& cuts) {
  EventWriter writer(report.wall_time);
  std::vector<Series> series;
  std::vector<std::vector<const Histogram*>> histograms;
  const auto fit_and_describe = [&] {
    series = FitSeries(report.series, max_tags, pool, cuts);
    histograms = FitHistograms(report.histograms, max_tags, cuts);
    writer.AddText("overview", MarkdownOverview(report, cuts));
    AddTables(report, writer);
    if (const std::string layout = LayoutFor(series); !layout.empty()) writer.AddLayout(layout);
    if (!report.graph.graph_def.empty()) writer.AddGraph(report.graph);
  };
  std::vector<Picture> pictures;
  std::vector<Blob> blobs;
  pool.Run({[&] { pictures = DrawPictures(report, pool); }, fit_and_describe,
            [&] { blobs = MakeBlobs(report, pool); }});
  AddPictures(report, pictures, writer);
  for (Series& one : series) writer.AddScalars(std::move(one));
  for (const auto& of_one_tag : histograms) writer.AddHistograms(of_one_tag);
  for (Blob& blob : blobs) writer.AddBlob(std::move(blob));
  return std::move(writer).Finish();
}

}  // namespace tbforge::tensorboard
