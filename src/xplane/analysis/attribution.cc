#include "xplane/analysis/attribution.h"

#include <algorithm>
#include <utility>

#include "xplane/analysis/cpu_runs.h"

namespace tbforge::xplane {
namespace {

// `place` gives a Stretch for one op with its root and flags set.
template <typename Place>
std::vector<Stretch> CutIntoStretches(const Track& track, Place place) {
  std::vector<Stretch> stretches;
  for (const PackedOps& piece : track.ops) {
    piece.ForEach([&](const OpSpan& op) {
      const Stretch placed = place(op);
      if (stretches.empty() || stretches.back().root != placed.root ||
          stretches.back().xla_run != placed.xla_run ||
          stretches.back().is_background != placed.is_background) {
        stretches.push_back(placed);
        stretches.back().first_site = op.site;
      }
      Stretch& stretch = stretches.back();
      stretch.extent.Cover(op);
      stretch.busy_ps += op.length();
      ++stretch.op_count;
    });
  }
  return stretches;
}

std::vector<Stretch> AttributeHostOps(const Timeline& timeline, size_t track, const Links& links) {
  Links::Cursor cursor(links, track);
  const bool runs_count = timeline.devices.empty();
  return CutIntoStretches(timeline.tracks[track], [&](const OpSpan& op) {
    const auto [root, is_background] = cursor.OwnerAt(op.start);
    return Stretch{.xla_run = runs_count ? op.link : 0,
                   .root = root != kNoRoot ? root : cursor.RootRunningAt(op.start),
                   .is_background = is_background};
  });
}

std::vector<Stretch> AttributeKernels(const Track& track, const Links& links) {
  int64_t last_link = GpuLink::kNone;
  int32_t root = kNoRoot;
  return CutIntoStretches(track, [&](const OpSpan& op) {
    if (std::exchange(last_link, op.link) != op.link) root = links.RootOfKernel(op.link, op.start);
    return Stretch{.root = root};
  });
}

// A TPU op goes with the module run or device step around it.
std::vector<Stretch> AttributeTpuOps(const Timeline& timeline, const Track& track,
                                     const Links& links) {
  std::vector<Links::Cursor> cursors;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    const Track& other = timeline.tracks[i];
    if (other.device == track.device && !other.annotations.empty()) cursors.emplace_back(links, i);
  }
  return CutIntoStretches(track, [&](const OpSpan& op) {
    Stretch placed = {.skew_ps = op.link * 1000};
    for (Links::Cursor& cursor : cursors) {
      if (placed.root == kNoRoot) placed.root = cursor.OwnerAt(op.start + placed.skew_ps).root;
    }
    return placed;
  });
}

bool MissesTpus(const Timeline& timeline, const Attribution& attribution) {
  bool has_tpu_ops = false;
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].role != LineRole::kTpuOps) continue;
    for (const Stretch& stretch : attribution.by_track[i]) {
      if (stretch.root != kNoRoot) return false;
      has_tpu_ops = true;
    }
  }
  return has_tpu_ops;
}

}  // namespace

Attributor::Attributor(const Timeline& timeline, WorkerPool& pool) : timeline_(timeline) {
  FollowLinks(FindRoots(timeline), pool);
  if (MissesTpus(timeline, result_)) {
    FollowLinks(FallBackToTpuOrder(timeline, std::move(result_.roots)), pool);
  }
}

void Attributor::FollowLinks(Roots roots, WorkerPool& pool) {
  result_ = {std::move(roots), std::vector<std::vector<Stretch>>(timeline_.tracks.size())};
  const Links& links = links_.emplace(timeline_, result_.roots, pool);
  pool.ForEach(timeline_.tracks.size(), [&](size_t i) {
    const Track& track = timeline_.tracks[i];
    if (track.role == LineRole::kHostThread) {
      result_.by_track[i] = AttributeHostOps(timeline_, i, links);
    } else if (track.role == LineRole::kGpuStream) {
      result_.by_track[i] = AttributeKernels(track, links);
    } else {
      result_.by_track[i] = AttributeTpuOps(timeline_, track, links);
    }
  });
}

Attribution Attributor::Finish(const OpCatalogue& catalogue) {
  PairCpuRunsWithCalls(timeline_, catalogue, *links_, result_);
  links_.reset();
  return std::move(result_);
}

}  // namespace tbforge::xplane
