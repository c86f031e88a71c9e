#include "profile/analysis/attribution.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "profile/analysis/cpu_runs.h"

namespace tbforge::profile {
namespace {

// `locate` gives the sequence of one op, with its candidate, device and flags set.
template <typename Span, typename Locate>
OpSequences CutIntoSequences(const Timeline& timeline, const Track& track, Locate locate) {
  constexpr int64_t kLongPausePs = 1'000'000'000;
  const auto owner = [](const OpSequence& s) {
    return std::tuple(s.candidate, s.program_run_id, s.device, s.is_background);
  };
  OpSequences sequences;
  for (const PackedOps& piece : track.ops) {
    piece.ForEach<Span>([&](const Span& op) {
      const OpSequence placed = locate(op);
      if (sequences.empty() || owner(sequences.back()) != owner(placed) ||
          op.start - sequences.back().extent.end > kLongPausePs) {
        sequences.push_back(placed);
        sequences.back().first_variant = op.variant;
      }
      OpSequence& sequence = sequences.back();
      sequence.extent.Cover(op);
      sequence.busy_ps += op.length();
      ++sequence.op_count;
      if (!sequence.has_backward_op)
        sequence.has_backward_op = timeline.catalogue.variants[op.variant].is_backward;
    });
  }
  return sequences;
}

// Where XLA:CPU gives its runs no id, the ends of the waits for them part one from the next.
std::vector<int64_t> EndsOfUnnumberedRuns(const Timeline& timeline) {
  std::vector<int64_t> ends;
  if (timeline.framework != Framework::kTorchXla) return ends;
  for (const Track& track : timeline.tracks) {
    for (const Annotation& event : track.annotations) {
      if (event.kind == Annotation::kProgramWait) ends.push_back(event.end);
    }
  }
  std::ranges::sort(ends);
  return ends;
}

OpSequences AttributeHostOps(const Timeline& timeline, size_t track, const Links& links,
                             absl::Span<const int64_t> run_ends) {
  Links::Cursor cursor(links, track);
  return CutIntoSequences<HostOpSpan>(timeline, timeline.tracks[track], [&](const HostOpSpan& op) {
    const auto [candidate, is_background] = cursor.OwnerAt(op.start);
    OpSequence placed = {
        .candidate = candidate != kNoCandidate ? candidate : cursor.CandidateRunningAt(op.start),
        .is_background = is_background};
    const OpVariant& variant = timeline.catalogue.variants[op.variant];
    if (!variant.is_xla || !timeline.devices.empty()) return placed;
    placed.device = variant.cpu_device;
    placed.program_run_id = op.program_run_id;
    if (op.program_run_id == 0 && !run_ends.empty())
      placed.program_run_id = 1 + (std::ranges::lower_bound(run_ends, op.start) - run_ends.begin());
    return placed;
  });
}

OpSequences AttributeKernels(const Timeline& timeline, const Track& track, const Links& links) {
  int64_t last_launch_id = LaunchId::kNone;
  uint32_t hint = 0;
  int32_t candidate = kNoCandidate;
  return CutIntoSequences<KernelSpan>(timeline, track, [&](const KernelSpan& op) {
    if (std::exchange(last_launch_id, op.launch_id) != op.launch_id)
      candidate = links.CandidateOfKernel(op.launch_id, op.start, hint);
    return OpSequence{.device = track.device, .candidate = candidate};
  });
}

// A TPU op goes with the module run or device step around it.
OpSequences AttributeTpuOps(const Timeline& timeline, const Track& track, const Links& links) {
  if (track.ops.empty()) return {};
  const std::optional<int> helped = timeline.devices[track.device].helped_device;
  const bool is_work = track.role == TrackRole::kTpuOps && !helped;
  std::vector<Links::Cursor> cursors;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    const Track& other = timeline.tracks[i];
    if (other.device == helped.value_or(track.device) && !other.annotations.empty())
      cursors.emplace_back(links, i);
  }
  return CutIntoSequences<TpuOpSpan>(timeline, track, [&](const TpuOpSpan& op) {
    OpSequence placed = {.clock_offset_ps = op.clock_offset_ns * 1000,
                         .device = is_work ? track.device : kHost};
    for (Links::Cursor& cursor : cursors) {
      if (placed.candidate == kNoCandidate)
        placed.candidate = cursor.OwnerAt(op.start + placed.clock_offset_ps).candidate;
    }
    return placed;
  });
}

bool MissesTpus(const Timeline& timeline, const Attribution& attribution) {
  bool has_tpu_ops = false;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].role != TrackRole::kTpuOps) continue;
    for (const OpSequence& sequence : attribution.by_track[i]) {
      if (sequence.candidate != kNoCandidate) return false;
      has_tpu_ops = true;
    }
  }
  return has_tpu_ops;
}

// Old TensorFlow puts an eager op that runs long after a call into that call's group. So a trifle
// of work that follows a long pause, once the call has returned, is no part of the candidate.
void DisownStrays(const Timeline& timeline, Attribution& attribution) {
  constexpr int64_t kTrifleDivisor = 50;
  std::vector<std::vector<OpSequence*>> by_candidate(attribution.candidates.all.size());
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].role != TrackRole::kGpuStream) continue;
    for (OpSequence& sequence : attribution.by_track[i]) {
      if (sequence.candidate != kNoCandidate) by_candidate[sequence.candidate].push_back(&sequence);
    }
  }
  for (size_t candidate = 0; candidate < by_candidate.size(); ++candidate) {
    std::vector<OpSequence*>& sequences = by_candidate[candidate];
    std::ranges::sort(sequences, {}, [](const OpSequence* s) { return s->extent.start; });
    int64_t later_ps = 0;
    for (const OpSequence* sequence : sequences) later_ps += sequence->busy_ps;
    const int64_t trifle_ps = later_ps / kTrifleDivisor;
    Interval kept;
    for (OpSequence* sequence : sequences) {
      const int64_t idle_since = std::max(kept.end, attribution.candidates.all[candidate].host.end);
      if (!kept.empty() && later_ps < trifle_ps &&
          sequence->extent.start - idle_since > kept.length()) {
        sequence->candidate = kNoCandidate;
        continue;
      }
      kept.Cover(sequence->extent);
      later_ps -= sequence->busy_ps;
    }
  }
}

Attribution FollowLinks(const Timeline& timeline, StepCandidates candidates, WorkerPool& pool) {
  Attribution result = {std::move(candidates), std::vector<OpSequences>(timeline.tracks.size())};
  const Links links(timeline, result.candidates, pool);
  const std::vector<int64_t> run_ends = EndsOfUnnumberedRuns(timeline);
  pool.ForEach(timeline.tracks.size(), [&](size_t i) {
    const Track& track = timeline.tracks[i];
    if (track.device == kHost) {
      result.by_track[i] = AttributeHostOps(timeline, i, links, run_ends);
    } else if (track.role == TrackRole::kGpuStream) {
      result.by_track[i] = AttributeKernels(timeline, track, links);
    } else {
      result.by_track[i] = AttributeTpuOps(timeline, track, links);
    }
  });
  PairCpuRunsWithCalls(timeline, links, result);
  if (!timeline.devices.empty()) DisownStrays(timeline, result);
  return result;
}

}  // namespace

Attribution AttributeOps(const Timeline& timeline, WorkerPool& pool) {
  Attribution result = FollowLinks(timeline, FindStepCandidates(timeline), pool);
  if (!MissesTpus(timeline, result)) return result;
  return FollowLinks(timeline, FallBackToTpuOrder(timeline, std::move(result.candidates)), pool);
}

}  // namespace tbforge::profile
