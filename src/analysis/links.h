// Follows work from thread to thread and on to devices: what a consumer does belongs to the
// candidate under which its producer lies.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/candidates.h"
#include "base/intervals.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "report/format.h"

namespace tbforge::profile {

// Where the search for a window's producers starts.
class Lookback {
 public:
  Lookback(const Timeline& timeline, const Candidates& candidates);

  // The earliest launch of a kernel in `window` may lie here.
  int64_t ForLaunches(const Interval& window) const;
  // The earliest producer of a consumer from `time` on may lie here.
  int64_t ForLinks(int64_t time) const;

 private:
  const Timeline& timeline_;
  const Candidates& candidates_;
  std::vector<int64_t> block_starts_;
};

// The links that lead into one window of time. One thread may use it at a time.
class Links {
 public:
  // The owner of work that nothing handed on, or that an input pipeline did.
  static constexpr int32_t kBackground = -2;

  Links(const Timeline& timeline, const Candidates& candidates, const Lookback& lookback,
        const Interval& window);

  // A producer, or a launch.
  struct Source : Interval {
    uint64_t key = 0;
    uint32_t track = 0;
    int32_t owner = kNoCandidate;
  };

  // Remembers where the last answer for a track was found, which makes questions in order of time
  // cheap.
  struct Hint {
    size_t consumer = 0;
    size_t candidate = 0;
    size_t source = 0;
    // OwnerAt gives `owner` throughout `owned`.
    Interval owned;
    int32_t owner = kNoCandidate;
  };

  // What handed `op` to its track: its launch, or the producer of the consumer around it.
  const Source* SourceOf(size_t track, const Span& op, Hint& hint);
  // The first hand-over of the chain that ends with `source`.
  const Source& RootOf(const Source& source);

  // A candidate, kNoCandidate or kBackground.
  int32_t OwnerOf(size_t track, const Span& op, Hint& hint) {
    return timeline_.tracks[track].device == kHost ? OwnerAt(track, op.start, hint)
                                                   : OwnerOnDevice(track, op, hint);
  }
  int32_t OwnerAt(size_t track, int64_t time, Hint& hint, int depth = 0) {
    return hint.owned.Contains(time) ? hint.owner : FindOwnerAt(track, time, hint, depth);
  }
  // For work without a link: the candidate that began last, if it or its linked work is still
  // going.
  int32_t RunningAt(int64_t time);
  // Whether `time` lies in linked work on that track.
  bool IsInConsumer(size_t track, int64_t time, Hint& hint) const {
    return ConsumerAt(track, time, hint) != kNone;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr int32_t kUnresolved = -3;

  struct Consumer : Interval {
    uint64_t key = 0;
    uint32_t parent = kNone;  // The consumer that was open when this one began.
    int32_t owner = kUnresolved;
  };

  void ReadTrack(size_t index, const Interval& links, const Interval& launches);
  Source* Find(uint64_t key, int64_t before, size_t& hint);
  uint32_t ConsumerAt(size_t track, int64_t time, Hint& hint) const;
  int32_t Resolve(Source& source, int depth);
  int32_t Resolve(Consumer& consumer, int depth);
  int32_t LastBegun(int64_t time);
  int32_t FindOwnerAt(size_t track, int64_t time, Hint& hint, int depth);
  int32_t OwnerOnDevice(size_t track, const Span& op, Hint& hint);

  const Timeline& timeline_;
  const Candidates& candidates_;
  std::vector<Source> sources_;  // By key, then time.
  std::vector<std::vector<Consumer>> consumers_;
  std::vector<std::vector<Span>> open_candidates_;
  std::vector<Hint> hints_;  // By track, for resolving sources.
  // By device: its tracks whose consumers and candidates hold the ops that have no link.
  std::vector<std::vector<uint32_t>> enclosing_tracks_;
  absl::flat_hash_map<int32_t, int64_t> reach_;  // When a candidate's linked work ends.
  size_t begun_hint_ = 0;
  size_t source_hint_ = 0;
};

}  // namespace tbforge::profile
