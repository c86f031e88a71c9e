// What several rules ask of a capture, worked out once.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "capture/capture.h"
#include "capture/functions.h"
#include "capture/ops.h"
#include "capture/paces.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "model/cause.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

// Findings that compare steps with each other need this many.
inline constexpr size_t kFewestStepsToCompare = 3;

// A stall in some of the traced steps, or of the timed ones, sets the two apart more than a
// profiler that takes no stacks could.
inline constexpr double kUntypicalFactor = 1.25;

// A repair is worth a reader's time from this share of the step, and this much of it.
inline constexpr double kWorthFixingPercent = 5;
inline constexpr double kWorthFixingPs = 200e6;
inline bool IsWorthFixing(double saving_ps, double step_ps) {
  return saving_ps >= kWorthFixingPs && 100 * saving_ps >= kWorthFixingPercent * step_ps;
}

// One cause of the ledger in the steady steps. Each step counts on the host that the others waited
// for, since their waiting is the same time again.
struct Stall {
  bool Is(const Work& work) const {
    return work.kind == kind && work.cause->subject() == cause->subject() &&
           work.cause->location() == cause->location();
  }

  const pb::LedgerCause* cause = nullptr;
  Cause kind = Cause::kUnknown;
  double idle_ps = 0;  // How long the devices rest for it in the mean step.
  double work_ps = 0;  // How long it takes there, also where the devices' work hides it.
  int64_t longest_ps = 0;
  HostStep longest;
  int64_t steps = 0;  // Those in which it took a tenth of its longest time, or more.
};

struct Facts {
  explicit Facts(const Capture& capture);

  // All stalls of these kinds together, under the name of the costliest. It has no cause if there
  // is none.
  Stall Sum(CauseSet kinds) const;
  bool IsRare(const Stall& stall) const { return 2 * stall.steps <= capture.steady_count; }
  // " on worker-1" if the others wait for that host in most steps.
  std::string OnLateHost(const Stall& stall) const;
  // Whether the traced steps are unlike those that `record` timed, for any reason but the tracing.
  bool AreStepsUntypical() const;

  const Capture& capture;
  const Replay replay;
  const Paces paces;
  const std::vector<TfFunction> functions;
  const std::vector<InputStage> input_stages;
  const std::optional<InputWait> input_wait;
  const std::vector<RanCollective> collectives;
  std::vector<Stall> stalls;  // The costliest first.

  // The mean steady step as it would be without the profiler. Savings are taken from this.
  Replay::Scenario unprofiled;
  double step_ps = 0;
  // Whether the traced steps exceed those that `record` timed by more than tracing can add.
  bool has_pace_changed = false;
  // Whether some hosts that take part in its collectives were not profiled.
  bool lacks_hosts = false;
  int64_t job_ranks = 0;  // These are 0 if they are unknown.
  int64_t job_devices = 0;
  int64_t devices = 0;
};

// The change that takes away all work of these kinds.
Change Without(CauseSet kinds);

}  // namespace tbforge::profile
