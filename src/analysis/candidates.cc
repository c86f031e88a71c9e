#include "analysis/candidates.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/program.h"

namespace tbforge::profile {
namespace {

Candidates WithTracks(Candidates::Kind kind, absl::Span<const Span> all,
                      std::vector<std::vector<Span>>& by_track) {
  Candidates candidates = {kind, {all.begin(), all.end()}};
  candidates.marks.reserve(all.size());
  for (const Span& mark : all) candidates.marks.push_back({mark.label, mark.link});
  for (std::vector<Span>& spans : by_track) candidates.by_track.push_back(SpanList::Take(spans));
  return candidates;
}

// Several threads may mark one step at once; they make one candidate.
Candidates FromHostMarks(Candidates::Kind kind, const Timeline& timeline,
                         absl::FunctionRef<bool(const Label&)> is_wanted) {
  const std::vector<PlacedMark> marks = FindOutermost(timeline, is_wanted);
  std::vector<Span> all;
  all.reserve(marks.size());
  std::vector<std::vector<Span>> by_track(timeline.tracks.size());
  for (const PlacedMark& mark : marks) {
    if (!all.empty() && all.back().label == mark.label && all.back().link == mark.link &&
        mark.start < all.back().end) {
      all.back().Cover(mark);
    } else {
      all.push_back(mark);
    }
    by_track[mark.track].push_back({mark, static_cast<uint32_t>(all.size() - 1)});
  }
  return WithTracks(kind, all, by_track);
}

Candidates FromMarkers(const Timeline& timeline) {
  int32_t top_level = 0;
  for (const Label& label : timeline.labels) {
    if (label.kind == Label::kMarker) top_level = std::max(top_level, label.level);
  }
  return FromHostMarks(Candidates::kMarkers, timeline, [&](const Label& label) {
    return label.kind == Label::kMarker && label.level == top_level;
  });
}

void ForEachDeviceMark(const Timeline& timeline, auto visit) {
  for (size_t i = 0; i < timeline.tracks.size(); ++i) {
    if (timeline.tracks[i].device != kHost)
      timeline.tracks[i].marks.ForEach([&](const Span& mark) { visit(mark, i); });
  }
}

// The nth wanted mark of every track makes candidate n. Whole steps go by their numbers instead,
// since a track may have no part in some.
Candidates FromDeviceMarks(Candidates::Kind kind, const Timeline& timeline,
                           absl::FunctionRef<bool(const Span&)> is_wanted) {
  std::vector<Span> all;
  std::vector<std::vector<Span>> by_track(timeline.tracks.size());
  ForEachDeviceMark(timeline, [&](const Span& mark, size_t track) {
    if (!is_wanted(mark)) return;
    const bool is_numbered = timeline.LabelOf(mark).is_whole_step;
    const size_t ordinal = is_numbered ? NumberOf(mark.link).value_or(0) : by_track[track].size();
    if (ordinal >= all.size())
      all.resize(
          ordinal + 1,
          {{}, mark.label, kind == Candidates::kDeviceSteps && !is_numbered ? mark.link : 0});
    by_track[track].push_back({mark, static_cast<uint32_t>(ordinal)});
  });
  return WithTracks(kind, all, by_track);
}

Candidates FromDeviceSteps(const Timeline& timeline) {
  // A track with a "step" for each run of several programs says no more than the runs do.
  int64_t surplus = 0;
  absl::flat_hash_set<absl::string_view> programs;
  ForEachDeviceMark(timeline, [&](const Span& mark, size_t /*track*/) {
    const Label& label = timeline.LabelOf(mark);
    if (label.kind == Label::kDeviceStep) ++surplus;
    if (label.kind != Label::kProgramRun) return;
    --surplus;
    programs.insert(label.name);
  });
  const bool is_by_program = surplus == 0 && programs.size() > 1;
  return FromDeviceMarks(Candidates::kDeviceSteps, timeline, [&](const Span& mark) {
    return !is_by_program && timeline.LabelOf(mark).kind == Label::kDeviceStep;
  });
}

Candidates FromMainProgram(const Timeline& timeline) {
  using Program = std::pair<absl::string_view, uint64_t>;
  const auto program_of = [&](const Span& run) {
    return Program(timeline.LabelOf(run).name, run.link);
  };
  std::map<Program, int64_t> time_by_program;
  ForEachDeviceMark(timeline, [&](const Span& mark, size_t /*track*/) {
    if (timeline.LabelOf(mark).kind == Label::kProgramRun)
      time_by_program[program_of(mark)] += mark.length();
  });
  const auto main =
      std::ranges::max_element(time_by_program, {}, [](auto& sum) { return sum.second; });
  return FromDeviceMarks(Candidates::kProgramRuns, timeline, [&](const Span& mark) {
    return timeline.LabelOf(mark).kind == Label::kProgramRun && program_of(mark) == main->first;
  });
}

Candidates FromCalls(const Timeline& timeline) {
  return FromHostMarks(Candidates::kCalls, timeline, IsCall);
}

Candidates FromProgramLaunches(const Timeline& timeline) {
  return FromHostMarks(Candidates::kCalls, timeline,
                       [](const Label& label) { return label.kind == Label::kProgramRun; });
}

}  // namespace

Candidates FindCandidates(const Timeline& timeline) {
  for (const auto find : {FromMarkers, FromDeviceSteps, FromCalls, FromProgramLaunches}) {
    if (Candidates candidates = find(timeline); !candidates.empty()) return candidates;
  }
  return FromMainProgram(timeline);
}

bool FallBackToDeviceOrder(const Timeline& timeline, Candidates& candidates) {
  Candidates runs = FromDeviceSteps(timeline);
  if (runs.empty()) runs = FromMainProgram(timeline);
  if (runs.empty()) return false;
  if (candidates.kind != Candidates::kMarkers) {
    candidates = std::move(runs);
    return true;
  }
  for (size_t track = 0; track < runs.by_track.size(); ++track) {
    std::vector<Span> paired;
    runs.by_track[track].ForEach([&](const Span& run) {
      // A run that begins before the next marker was launched ahead of the profile.
      if (paired.size() < candidates.size() && run.start >= candidates.times[paired.size()].start)
        paired.push_back({run, static_cast<uint32_t>(paired.size())});
    });
    candidates.by_track[track].Add(std::move(paired));
  }
  return true;
}

}  // namespace tbforge::profile
