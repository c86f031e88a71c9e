#include "profile/analysis/attribution.h"

#include <algorithm>
#include <utility>

#include "profile/analysis/cpu_runs.h"

namespace tbforge::profile {
namespace {

// `locate` gives the sequence of one op, with its candidate and flags set.
template <typename Span, typename Locate>
std::vector<OpSequence> CutIntoSequences(const Track& track, Locate locate) {
  std::vector<OpSequence> sequences;
  for (const PackedOps& piece : track.ops) {
    piece.ForEach<Span>([&](const Span& op) {
      const OpSequence placed = locate(op);
      if (sequences.empty() || sequences.back().candidate != placed.candidate ||
          sequences.back().program_run_id != placed.program_run_id ||
          sequences.back().is_background != placed.is_background) {
        sequences.push_back(placed);
        sequences.back().first_variant = op.variant;
      }
      OpSequence& sequence = sequences.back();
      sequence.extent.Cover(op);
      sequence.busy_ps += op.length();
      ++sequence.op_count;
    });
  }
  return sequences;
}

std::vector<OpSequence> AttributeHostOps(const Timeline& timeline, size_t track,
                                         const Links& links) {
  Links::Cursor cursor(links, track);
  const bool runs_count = timeline.devices.empty();
  return CutIntoSequences<HostOpSpan>(timeline.tracks[track], [&](const HostOpSpan& op) {
    const auto [candidate, is_background] = cursor.OwnerAt(op.start);
    return OpSequence{
        .program_run_id = runs_count ? op.program_run_id : 0,
        .candidate = candidate != kNoCandidate ? candidate : cursor.CandidateRunningAt(op.start),
        .is_background = is_background};
  });
}

std::vector<OpSequence> AttributeKernels(const Track& track, const Links& links) {
  int64_t last_launch_id = LaunchId::kNone;
  int32_t candidate = kNoCandidate;
  return CutIntoSequences<KernelSpan>(track, [&](const KernelSpan& op) {
    if (std::exchange(last_launch_id, op.launch_id) != op.launch_id)
      candidate = links.CandidateOfKernel(op.launch_id, op.start);
    return OpSequence{.candidate = candidate};
  });
}

// A TPU op goes with the module run or device step around it.
std::vector<OpSequence> AttributeTpuOps(const Timeline& timeline, const Track& track,
                                        const Links& links) {
  std::vector<Links::Cursor> cursors;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    const Track& other = timeline.tracks[i];
    if (other.device == track.device && !other.annotations.empty()) cursors.emplace_back(links, i);
  }
  return CutIntoSequences<TpuOpSpan>(track, [&](const TpuOpSpan& op) {
    OpSequence placed = {.clock_offset_ps = op.clock_offset_ns * 1000};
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

Attribution FollowLinks(const Timeline& timeline, StepCandidates candidates, WorkerPool& pool) {
  Attribution result = {std::move(candidates),
                        std::vector<std::vector<OpSequence>>(timeline.tracks.size())};
  const Links links(timeline, result.candidates, pool);
  pool.ForEach(timeline.tracks.size(), [&](size_t i) {
    const Track& track = timeline.tracks[i];
    if (track.role == TrackRole::kHostThread) {
      result.by_track[i] = AttributeHostOps(timeline, i, links);
    } else if (track.role == TrackRole::kGpuStream) {
      result.by_track[i] = AttributeKernels(track, links);
    } else {
      result.by_track[i] = AttributeTpuOps(timeline, track, links);
    }
  });
  PairCpuRunsWithCalls(timeline, links, result);
  return result;
}

}  // namespace

Attribution AttributeOps(const Timeline& timeline, WorkerPool& pool) {
  Attribution result = FollowLinks(timeline, FindStepCandidates(timeline), pool);
  if (!MissesTpus(timeline, result)) return result;
  return FollowLinks(timeline, FallBackToTpuOrder(timeline, std::move(result.candidates)), pool);
}

}  // namespace tbforge::profile
