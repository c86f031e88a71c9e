// Cuts series to what TensorBoard can show, so that it never has to sample at random.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "report/report.h"

namespace tbforge::tensorboard {

// What both of TensorBoard's loaders keep of one tag by default.
inline constexpr size_t kKeptScalars = 1000;
inline constexpr size_t kKeptHistograms = 100;

// The first `max_tags` series that have points, with strictly rising steps. Of a repeated step the
// non-finite value stays, or else the last. A long series keeps its ends, its first non-finite
// value and the lowest and highest of each stretch. Each kind of cut is announced in `cuts`.
std::vector<Series> FitSeries(absl::Span<const Series> series, size_t max_tags, WorkerPool& pool,
                              Diagnostics& cuts);

// For each of the first `max_tags` tags, its histograms by strictly rising step.
std::vector<std::vector<const Histogram*>> FitHistograms(absl::Span<const Histogram> histograms,
                                                         size_t max_tags, Diagnostics& cuts);

}  // namespace tbforge::tensorboard
