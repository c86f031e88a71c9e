#include "importers/xplane/scan/op_tails.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace tbforge::xplane {
namespace {

using OpsByKey = absl::flat_hash_map<uint64_t, const PackedOps::AnySpan*>;

// A thread first runs the ops that were waiting for the result, and only then marks the end. So the
// op ended at the first op or mark that the thread came to in that task.
void AddTails(PoolEvents& thread, const Track& track, const OpsByKey& ops,
              std::vector<PackedOps::AnySpan>& tails) {
  struct Question {
    int64_t not_before;
    size_t tail;
  };
  std::ranges::sort(thread.task_starts);
  std::ranges::sort(thread.ends, {}, &OpEnd::time);
  std::vector<Question> questions;
  for (const OpEnd& end : thread.ends) {
    const auto found = ops.find(end.key);
    if (found == ops.end() || end.time <= found->second->end) continue;
    const PackedOps::AnySpan& op = *found->second;
    const auto next_task = std::ranges::upper_bound(thread.task_starts, end.time);
    // Without events of the pool, nothing bounds the walk back, and the mark has to do.
    const int64_t not_before = next_task == thread.task_starts.begin()
                                   ? end.time
                                   : std::max(op.end, *std::prev(next_task));
    const int64_t first_mark =
        std::ranges::lower_bound(thread.ends, not_before, {}, &OpEnd::time)->time;
    questions.push_back({not_before, tails.size()});
    tails.push_back({{{op.end, first_mark}, op.variant}, op.extra});
  }
  if (questions.empty()) return;
  std::ranges::sort(questions, {}, &Question::not_before);
  auto question = questions.begin();
  for (const PackedOps& piece : track.ops) {
    piece.ForEach<OpSpan>([&](const OpSpan& op) {
      for (; question != questions.end() && question->not_before <= op.start; ++question) {
        tails[question->tail].end = std::min(tails[question->tail].end, op.start);
      }
    });
  }
}

}  // namespace

Track FindOpTails(std::vector<PoolEvents> by_track, const std::vector<Track>& tracks) {
  OpsByKey ops;
  for (const PoolEvents& thread : by_track) {
    for (const HandedOverOp& op : thread.ops) ops.emplace(op.key, &op.span);
  }
  std::vector<PackedOps::AnySpan> tails;
  for (size_t i = 0; i < by_track.size(); ++i) AddTails(by_track[i], tracks[i], ops, tails);
  SortOuterFirst(tails);
  Track track = {.role = TrackRole::kOpTails};
  if (!tails.empty()) track.ops.emplace_back(tails);
  return track;
}

}  // namespace tbforge::xplane
