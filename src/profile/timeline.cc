// Gives the stored timeline extracts the names and step numbers that the tables use, and marks the
// critical path in them.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "capture/capture.h"
#include "capture/extract_writing.h"
#include "capture/ledger.h"
#include "capture/merge.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "google/protobuf/arena.h"
#include "model/cause.h"
#include "profile/views.h"
#include "proto/timeline_extract.pb.h"
#include "report/report.h"

namespace tbforge::profile {
namespace {

using Excerpt = pb::HostExtract::Excerpt;

struct TypicalCandidate {
  std::vector<Excerpt*> excerpts;
  double distance_ps = 0;  // The farthest that a host's step lies from the median.
};

// The step that most hosts kept, unless it is far from the median, and then the nearest to that.
void MarkTypicalStep(double median_ps, const std::map<int64_t, TypicalCandidate>& by_number) {
  const auto best = std::ranges::min_element(by_number, {}, [&](const auto& entry) {
    const TypicalCandidate& step = entry.second;
    const bool is_far = step.distance_ps > median_ps / 4;
    return std::tuple(is_far, is_far ? 0 : -std::ssize(step.excerpts), step.distance_ps);
  });
  if (best == by_number.end()) return;
  for (Excerpt* excerpt : best->second.excerpts) excerpt->set_is_typical(true);
}

// Pieces that are too short to see join their neighbours, under the name of the longest.
void AddCriticalPath(const Capture& capture, absl::Span<const PathPiece> path, uint32_t host,
                     ExtractLabels& labels, Excerpt& excerpt) {
  constexpr int64_t kMostSpans = 400;
  const Interval window = {
      excerpt.start_ps(),
      excerpt.start_ps() + std::clamp<int64_t>(excerpt.length_ns(), 0, INT64_MAX >> 12) * 1000};
  std::vector<const PathPiece*> pieces;
  for (const PathPiece& piece : path) {
    if (piece.host == host && piece.time.start < window.end && piece.time.end > window.start)
      pieces.push_back(&piece);
  }
  if (pieces.empty()) return;
  std::ranges::stable_sort(pieces, {}, [](const PathPiece* piece) { return piece->time.start; });
  RowWriter row(window, pb::HostExtract::Row::CRITICAL_PATH, 0, *excerpt.add_rows());
  std::rotate(excerpt.mutable_rows()->pointer_begin(), excerpt.mutable_rows()->pointer_end() - 1,
              excerpt.mutable_rows()->pointer_end());
  const int64_t visible_ps = window.length() / kMostSpans;
  int64_t now = window.start;
  for (auto next = pieces.begin(); next != pieces.end();) {
    const auto first = next;
    const PathPiece* longest = *next;
    Interval time = (*next++)->time;
    for (; next != pieces.end() && (*next)->time.end - time.start < 2 * visible_ps; ++next) {
      time.Cover((*next)->time);
      if ((*next)->time.length() > longest->time.length()) longest = *next;
    }
    time = time.Within({now, window.end});
    if (time.empty()) continue;
    now = time.end;
    const uint32_t op = longest->work.op;
    row.Add(time,
            labels.Of({NameOfWork(capture, *longest), WordingOf(longest->work.kind).name,
                       op < Work::kMixedOps ? capture.ops.scope(op) : "", "", "", ""}),
            next - first);
  }
}

}  // namespace

void PresentTimeline(const Capture& capture, absl::Span<const PathPiece> path, Report& report) {
  const auto arena = std::make_shared<google::protobuf::Arena>();
  pb::TimelineExtract& timeline = *pb::TimelineExtract::default_instance().New(arena.get());
  timeline.set_host_count(std::ssize(capture.hosts));
  const double median_ps = capture.MedianPs(kAllCauses);
  std::map<int64_t, TypicalCandidate> by_number;
  for (const pb::HostExtract& stored : capture.measured.extracts()) {
    const auto host = std::ranges::find_if(
        capture.hosts, [&](const Host& one) { return BelongsTo(stored, *one.profile); });
    if (host == capture.hosts.end() || stored.excerpts().empty()) continue;
    pb::HostExtract& extract = *timeline.add_hosts() = stored;
    extract.set_host(host->name);
    ExtractLabels labels(extract);
    absl::flat_hash_set<int64_t> numbers;
    for (Excerpt& excerpt : *extract.mutable_excerpts()) {
      excerpt.set_is_complete(true);
      if (!excerpt.has_step_index() || excerpt.step_index() >= host->ledger.size()) continue;
      const StepView step = host->ledger[excerpt.step_index()];
      excerpt.set_step(step.number());
      excerpt.set_is_complete(step.is_complete());
      if (excerpt.has_start_ps() && !extract.lanes().empty())
        AddCriticalPath(capture, path, host - capture.hosts.begin(), labels, excerpt);
      // Numbers start again with each epoch, and the earlier excerpt is the nearer to the median.
      if (!step.is_main() || host->is_controller || !numbers.insert(step.number()).second) continue;
      TypicalCandidate& candidate = by_number[step.number()];
      candidate.excerpts.push_back(&excerpt);
      candidate.distance_ps = std::max(candidate.distance_ps,
                                       std::abs(static_cast<double>(step.wall_ps()) - median_ps));
    }
  }
  MarkTypicalStep(median_ps, by_number);
  if (!timeline.hosts().empty()) report.timeline = {arena, &timeline};
}

}  // namespace tbforge::profile
