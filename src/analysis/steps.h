// Makes steps of candidates. The steps of a host divide its wall time among them.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "analysis/attribution.h"
#include "analysis/candidates.h"
#include "base/intervals.h"
#include "model/timeline.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

inline constexpr int32_t kNoStep = -1;

using StepRole = pb::StepColumns::Role;

struct Step {
  bool is_main() const {
    return role == pb::StepColumns::STEADY || role == pb::StepColumns::ONE_OFF;
  }
  bool is_complete() const { return role != pb::StepColumns::INCOMPLETE; }

  int64_t number = 0;
  uint32_t label = 0;
  StepRole role = pb::StepColumns::STEADY;
  Interval host;  // Its marker or calls. It is empty if the step was found on a device.

  // What it added to the run: from the end of the step before to its own end, on the host or on the
  // devices, whichever is later. Turns are in order and never overlap, even where they are
  // instants.
  Interval turn;
  Interval active;  // The part of `turn` that is its duration. The rest is a pause.
  // The step that the pause before it counts for. A checkpoint between training and validation
  // delays the next main step.
  int32_t pause_owner = kNoStep;
  bool follows_step = false;  // The end of the step before is known, and starts its turn.
  bool is_start_up = false;
};

struct Steps {
  int32_t OfCandidate(int32_t candidate) const {
    return candidate == kNoCandidate ? kNoStep : step_of_candidate[candidate];
  }
  bool IsSteady(int32_t step) const {
    return step != kNoStep && steps[step].role == pb::StepColumns::STEADY;
  }
  // Whether the candidate is work of another kind than the main steps, such as validation.
  bool IsOtherWork(int32_t candidate) const {
    return candidate != kNoCandidate && (OfCandidate(candidate) == kNoStep ||
                                         !is_main_label[steps[OfCandidate(candidate)].label]);
  }
  // The step whose marker or call is open on the host at `time`.
  int32_t OpenAt(int64_t time) const;
  // The first step whose turn ends after `time`. It may be one past the last.
  size_t FirstEndingAfter(int64_t time) const;

  Candidates::Kind origin = Candidates::kMarkers;
  std::vector<Step> steps;           // In order of time.
  std::vector<Interval> op_extents;  // By step: from its first op to its last, the host's too.
  std::vector<int32_t> step_of_candidate;
  // By device, then step: from its first op to its last.
  std::vector<std::vector<Interval>> device_extents;
  absl::string_view main_name;      // Of the steps that take most time: training, not validation.
  std::vector<bool> is_main_label;  // By label.
  bool is_truncated = false;        // The profiler lost events.
  bool has_numbers = false;         // An importer that infers markers leaves them without.
  bool has_ops = false;
  int64_t unanswered_launches = 0;  // Of the incomplete steps.
};

// Takes the candidates' marks and work out of `attribution`.
Steps MakeSteps(const Timeline& timeline, Attribution& attribution, const IntervalSet& compiling);

// Of several kinds of work, the index of the main one. Those with under a tenth of the heaviest
// one's weight are chores. Among the others training goes first, then what repeats, then the
// weight.
struct KindOfWork {
  double weight = 0;
  bool trains = false;
  bool repeats = false;
};
size_t MainOf(absl::Span<const KindOfWork> kinds);

}  // namespace tbforge::profile
