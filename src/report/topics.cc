#include "report/topics.h"

#include <utility>
#include <vector>

namespace tbforge {

void AddTopics(absl::Span<const Topic> topics, WorkerPool& pool, Report& report) {
  std::vector<Report> parts(topics.size());
  pool.ForEach(topics.size(), [&](size_t i) { topics[i](parts[i]); });
  for (Report& part : parts) report.Append(std::move(part));
}

}  // namespace tbforge
