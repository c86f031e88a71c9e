#include "tensorboard/run.h"

#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "export/markdown.h"
#include "tensorboard/blobs.h"
#include "tensorboard/budget.h"
#include "tensorboard/catalogue.h"
#include "tensorboard/pictures.h"

namespace tbforge::tensorboard {
namespace {

// The server renders Markdown anew for every view, and takes seconds over longer tables.
constexpr size_t kTextRows = 200;

using TaggedPicture = std::pair<absl::string_view, Picture>;

std::vector<TaggedPicture> DrawPictures(const Report& report, WorkerPool& pool) {
  std::vector<std::function<TaggedPicture()>> tasks;
  const auto plan = [&tasks](const auto& charts) {
    for (const auto& chart : charts)
      tasks.emplace_back([&chart] { return TaggedPicture(chart.tag, Draw(chart)); });
  };
  plan(report.charts);
  plan(report.rooflines);
  plan(report.heat_maps);
  std::vector<TaggedPicture> pictures(tasks.size());
  pool.ForEach(tasks.size(), [&](size_t i) { pictures[i] = tasks[i](); });
  return pictures;
}

// A view is made when it is first read, and the writers would wait for each other there.
void OpenViews(const Report& report, WorkerPool& pool) {
  pool.ForEach(report.tables.size() + report.trees.size(), [&](size_t i) {
    std::ignore = i < report.tables.size() ? report.tables[i].size()
                                           : report.trees[i - report.tables.size()].nodes->size();
  });
}

void AddTables(const Report& report, EventWriter& writer) {
  for (const Table& table : report.tables) {
    if (table.is_on_demand() || table.size() == 0) continue;
    // The dashboard's cards are too narrow for the details.
    writer.AddText("tables/" + table.name(),
                   MarkdownSection(table, kTextRows, /*with_details=*/false));
  }
  for (const Tree& tree : report.trees) {
    if (!tree.nodes->empty())
      writer.AddText("trees/" + tree.name, MarkdownSection(tree, kTextRows));
  }
}

}  // namespace

Run MakeRun(const Report& report, int max_tags, WorkerPool& pool, Diagnostics& cuts) {
  OpenViews(report, pool);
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
  std::vector<TaggedPicture> pictures;
  std::vector<Blob> blobs;
  pool.Run({[&] { blobs = MakeBlobs(report, pool); }, fit_and_describe,
            [&] { pictures = DrawPictures(report, pool); }});
  for (const auto& [tag, picture] : pictures) {
    if (!picture.png.empty()) writer.AddImage(std::string(tag), picture);
  }
  for (Series& one : series) writer.AddScalars(std::move(one));
  for (const auto& of_one_tag : histograms) writer.AddHistograms(of_one_tag);
  for (Blob& blob : blobs) writer.AddBlob(std::move(blob));
  return std::move(writer).Finish();
}

}  // namespace tbforge::tensorboard
