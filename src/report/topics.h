#pragma once

#include <functional>

#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "report/report.h"

namespace tbforge {

// Makes a part for Report::Append, and sees nothing that another topic adds.
using Topic = std::function<void(Report&)>;

// Runs the topics side by side. `report` gets their results in the order given.
void AddTopics(absl::Span<const Topic> topics, WorkerPool& pool, Report& report);

}  // namespace tbforge
