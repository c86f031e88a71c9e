// Copies the spans of a few steps out of a host's timeline.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/worker_pool.h"
#include "profile/extract/choice.h"
#include "profile/extract/span_rows.h"

namespace tbforge::profile {

struct TrackExcerpt {
  SpanRows annotations;
  SpanRows ops;
  SpanRows launches;

  size_t size() const { return annotations.size() + ops.size() + launches.size(); }
};

// Where and when the host first handed some work on.
struct LaunchPlace {
  size_t track = 0;
  int64_t time = 0;
};

// Its spans are on the host's clock, are cut to the window, and view the Timeline.
struct Excerpt : ChosenStep {
  std::vector<TrackExcerpt> tracks;                     // Like Timeline::tracks.
  absl::flat_hash_map<uint64_t, LaunchPlace> launches;  // By DrawnSpan::launch_key.

  // Merges ever longer spans until no more than `count` are left, or none can be merged.
  void MergeDownTo(size_t count);
};

// The part of `all_spans` that the excerpt at `index` may have. The leading ones get more.
size_t SpansForExcerpt(size_t index, size_t excerpt_count, size_t all_spans);

// It passes once over the spans, and its memory does not grow with their number.
std::vector<Excerpt> CutExcerpts(const Timeline& timeline, const Steps& steps, WorkerPool& pool);

}  // namespace tbforge::profile
