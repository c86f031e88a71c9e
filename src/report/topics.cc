#include "report/topics.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace tbforge {

void AddTopics(absl::Span<const Topic> topics, WorkerPool& pool, Report& report) {
  std::vector<Report> parts(topics.size());
  pool.ForEach(topics.size(), [&](size_t i) { topics[i](parts[i]); });
  for (Report& part : parts) {
    const auto append = [&](auto list) {
      std::ranges::move(part.*list, std::back_inserter(report.*list));
    };
    append(&Report::findings);
    append(&Report::figures);
    append(&Report::tables);
    append(&Report::trees);
    append(&Report::series);
    append(&Report::histograms);
    append(&Report::charts);
    append(&Report::heat_maps);
    report.files.merge(part.files);
    report.diagnostics.Merge(part.diagnostics);
  }
}

}  // namespace tbforge
