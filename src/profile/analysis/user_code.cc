#include "profile/analysis/user_code.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

namespace tbforge::profile {
namespace {

// Past these, a frame counts for its caller.
constexpr int kMaxCodeDepth = 32;
constexpr size_t kMaxCodeNodes = 20'000;

const Track* FindTrainingThread(const Timeline& timeline, const Steps& steps) {
  const Track* best = nullptr;
  std::tuple<int64_t, int64_t, size_t> most;
  for (const Track& track : timeline.tracks) {
    if (track.role != TrackRole::kHostThread || track.is_input_thread) continue;
    int64_t own_steps = 0;
    int64_t calls = 0;
    for (const Annotation& event : track.annotations) {
      if (event.kind != Annotation::kMarker && !IsCall(event)) continue;
      ++calls;
      if (event.name == steps.main_name) ++own_steps;
    }
    if (const std::tuple rank(own_steps, calls, track.code.size()); calls > 0 && rank > most) {
      most = rank;
      best = &track;
    }
  }
  return best;
}

// Some profilers put a thread's Python calls on a track of their own, which only the profiler's
// own frames tie to the thread.
std::vector<const Track*> TracksOfThread(const Timeline& timeline, const Track& thread) {
  const auto has = [&](const Track& track, auto is_wanted) {
    return std::ranges::any_of(track.code, [&](const CodeSpan& span) {
      return is_wanted(timeline.code_frames[span.frame]);
    });
  };
  if (has(thread, [](const CodeFrame& frame) { return !frame.file.empty(); })) return {&thread};
  for (const Track& track : timeline.tracks) {
    if (track.annotations.empty() &&
        has(track, [](const CodeFrame& frame) { return frame.kind == CodeFrame::kProfiler; }))
      return {&thread, &track};
  }
  return {&thread};
}

absl::string_view BaseName(absl::string_view path) { return path.substr(path.rfind('/') + 1); }

// "load" from "load_17".
absl::string_view WithoutNumber(absl::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789_-#= ") + 1);
}

class CodeTreeBuilder {
 public:
  CodeTreeBuilder(const Timeline& timeline, const Steps& steps, const Track& thread)
      : frames_(timeline.code_frames), tracks_(TracksOfThread(timeline, thread)) {
    for (const Annotation& event : thread.annotations) {
      if (IsCall(event)) code_.calling.Add(event);
    }
    for (const Step& step : steps.steps) {
      if (!step.host.empty()) markers_.push_back(step.host);
    }
    SortOuterFirst(markers_);
    GatherSpans();
    JoinNumberedNames();
    FindUserFiles(timeline);
  }

  UserCode Build() && {
    const auto on_self = [this](uint32_t node, const Interval& time) {
      code_.pieces.push_back({time, node});
    };
    SelfTimeSweep<uint32_t, decltype(on_self)> sweep(on_self);
    std::vector<CodePiece> open;
    for (const CodeSpan& span : spans_) {
      // An annotation begins within the Python call that enters it, and outlasts that call.
      while (!open.empty() && !open.back().Contains(span)) open.pop_back();
      const std::optional<uint32_t> node = NodeFor(span, open.empty() ? 0 : open.back().node);
      if (!node) continue;
      ++code_.nodes[*node].calls;
      code_.nodes[*node].total_ps += span.length();
      node_of_frame_.emplace(span.frame, *node);
      open.push_back({span, *node});
      sweep.Add(span, *node);
    }
    sweep.Finish();
    AddShortCalls();
    return std::move(code_);
  }

 private:
  std::vector<Interval>::const_iterator FirstMarkerFrom(int64_t time) const {
    return std::ranges::lower_bound(markers_, time, {}, &Interval::start);
  }

  bool HoldsLoop(const Interval& span) const {
    return FirstMarkerFrom(span.end) - FirstMarkerFrom(span.start) >= 2;
  }

  // What runs within the call of a compiled function is the runtime's, or traces the model.
  bool IsWithinCall(const Interval& span) const {
    bool is_within = false;
    code_.calling.ForEachWithin({span.start, span.start + 1},
                                [&](const Interval& /*part*/) { is_within = true; });
    return is_within;
  }

  void GatherSpans() {
    for (const Track* track : tracks_)
      spans_.insert(spans_.end(), track->code.begin(), track->code.end());
    SortOuterFirst(spans_);
    int64_t skipped_until = INT64_MIN;
    std::erase_if(spans_, [&](const CodeSpan& span) {
      const CodeFrame::Kind kind = frames_[span.frame].kind;
      if (kind == CodeFrame::kDeviceWait || kind == CodeFrame::kProfiler) {
        (kind == CodeFrame::kProfiler ? code_.profiling : code_.waiting).Add(span);
        skipped_until = std::max(skipped_until, span.end);
      }
      return span.end <= skipped_until || IsWithinCall(span);
    });
  }

  // Annotations such as "load_17" have a name for each step, and are one piece of code.
  void JoinNumberedNames() {
    constexpr int kFewestNumberedNames = 5;
    absl::flat_hash_map<absl::string_view, int> names_by_stem;
    for (const CodeFrame& frame : frames_) {
      if (frame.kind == CodeFrame::kAnnotation) ++names_by_stem[WithoutNumber(frame.name)];
    }
    std::vector<int64_t> calls(frames_.size());
    for (const CodeSpan& span : spans_) ++calls[span.frame];
    for (size_t i = 0; i < frames_.size(); ++i) {
      const absl::string_view stem = WithoutNumber(frames_[i].name);
      if (frames_[i].kind == CodeFrame::kAnnotation && calls[i] <= 1 && !stem.empty() &&
          names_by_stem[stem] >= kFewestNumberedNames)
        frames_[i].name = stem;
    }
  }

  // A profile may give only the base name of a file. So a file is the user's if the loop lies in
  // it or calls into it, or if a compiled program names it.
  void FindUserFiles(const Timeline& timeline) {
    for (const RanProgram& program : timeline.programs)
      user_files_.insert(program.facts->source_files.begin(), program.facts->source_files.end());
    int64_t nested_until = INT64_MIN;
    for (const CodeSpan& span : spans_) {
      const CodeFrame& frame = frames_[span.frame];
      if (span.end <= nested_until || frame.kind == CodeFrame::kAnnotation ||
          frame.kind == CodeFrame::kWrapper)
        continue;
      if (frame.kind == CodeFrame::kFunction) user_files_.insert(BaseName(frame.file));
      if (!HoldsStepOrLoop(span)) nested_until = span.end;
    }
  }

  // A function that runs one whole step is as much a part of the loop as one that runs several. The
  // marker may lie within it, or closely around it.
  bool HoldsStepOrLoop(const Interval& span) const {
    const auto next = FirstMarkerFrom(span.start);
    if (next != FirstMarkerFrom(span.end)) return true;
    if (next == markers_.begin() || span.length() < std::prev(next)->length() / 10 * 9 ||
        !std::prev(next)->Contains(span))
      return false;
    bool calls_program = false;
    code_.calling.ForEachWithin(span, [&](const Interval& /*part*/) { calls_program = true; });
    return calls_program;
  }

  bool IsUsers(const CodeFrame& frame) const {
    return frame.kind == CodeFrame::kAnnotation ||
           (frame.kind == CodeFrame::kFunction && user_files_.contains(BaseName(frame.file)));
  }

  // There is none if the span's time stays its parent's.
  std::optional<uint32_t> NodeFor(const CodeSpan& span, uint32_t parent) {
    CodeFrame frame = frames_[span.frame];
    CodeNode& caller = code_.nodes[parent];
    if (HoldsLoop(span) && frame.kind == CodeFrame::kFunction) code_.loop = frame;
    if (HoldsLoop(span) || caller.depth == kMaxCodeDepth) return std::nullopt;
    // A lambda or a comprehension says less than the function around it.
    if (parent != 0 && (!IsUsers(frame) || absl::StartsWith(frame.name, "<"))) return std::nullopt;
    if (parent != 0 && frame.name == caller.frame.name) {
      if (caller.frame.file.empty()) caller.frame = frame;  // An annotation around its namesake.
      return std::nullopt;
    }
    if (!IsUsers(frame)) frame.kind = CodeFrame::kLibrary;
    const auto key = std::tuple(parent, frame.name, frame.file, frame.line);
    if (const auto known = children_.find(key); known != children_.end()) return known->second;
    if (code_.nodes.size() == kMaxCodeNodes) return std::nullopt;
    code_.nodes.push_back({parent, frame, caller.depth + 1});
    return children_[key] = static_cast<uint32_t>(code_.nodes.size() - 1);
  }

  // Who made a short call is unknown, so it counts where its function first took long.
  void AddShortCalls() {
    for (const Track* track : tracks_) {
      for (const ShortCalls& calls : track->short_calls) {
        const auto node = node_of_frame_.find(calls.frame);
        if (node == node_of_frame_.end() || !IsUsers(frames_[calls.frame])) continue;
        code_.nodes[node->second].calls += calls.calls;
        code_.nodes[node->second].total_ps += calls.total_ps;
      }
    }
  }

  std::vector<CodeFrame> frames_;
  const std::vector<const Track*> tracks_;
  std::vector<Interval> markers_;
  std::vector<CodeSpan> spans_;
  absl::flat_hash_set<absl::string_view> user_files_;
  absl::flat_hash_map<std::tuple<uint32_t, absl::string_view, absl::string_view, int64_t>, uint32_t>
      children_;
  absl::flat_hash_map<uint32_t, uint32_t> node_of_frame_;
  UserCode code_;
};

}  // namespace

UserCode FindUserCode(const Timeline& timeline, const Steps& steps) {
  const Track* thread = FindTrainingThread(timeline, steps);
  return thread == nullptr ? UserCode() : CodeTreeBuilder(timeline, steps, *thread).Build();
}

}  // namespace tbforge::profile
