// Runs the graphs of a capture's sampled steps again, with changed durations.

#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "capture/capture.h"
#include "capture/replay/scene.h"

namespace tbforge::profile {

// Past this error the graph does not explain the steps, and nothing is predicted from it.
inline constexpr double kMostReplayErrorPercent = 5;

// What a change does to one node.
struct Effect {
  double factor = 1;           // For its work.
  bool stops_waiting = false;  // It no longer waits for a device or a sender.
  bool closes_gap = false;     // It starts as soon as the kernel before it has ended.
};

using Change = std::function<Effect(const Work&)>;

// A stretch of the chain of work that decides how long the steps take.
struct PathPiece {
  Work work;
  bool is_gap = false;  // It is the time that `work` took to start.
  Interval time;        // In picoseconds, on the profile's clock of `host`.
  uint32_t host = 0;
  double step_ps = 0;  // What it adds to the mean step.
};

class Replay {
 public:
  // The effects of some changes together, by scene and node.
  using Scenario = std::vector<std::vector<Effect>>;

  explicit Replay(const Capture& capture);

  bool has_steps() const { return measured_ns_ > 0; }
  // How far the unchanged replay is from the steps that it ran.
  double error_percent() const {
    return 100 * std::round(std::abs(unchanged_ns_ - measured_ns_)) / measured_ns_;
  }
  bool holds() const { return has_steps() && error_percent() <= kMostReplayErrorPercent; }

  // Calls `visit` with each node of the sampled steps, and what its work is of the mean step.
  void ForEachWork(absl::FunctionRef<void(const Work&, double step_ps)> visit) const;

  Scenario Unchanged() const;
  void Apply(const Change& change, Scenario& scenario) const;
  // The mean steady step.
  double StepPs(const Scenario& scenario) const;

  // In reverse order of time within each scene.
  std::vector<PathPiece> CriticalPath() const;

 private:
  // A step that a scene runs, and how many of the capture's steps it stands for.
  struct Sampled {
    uint32_t place = 0;  // From 1, as in Scene::Member.
    double wall_ns = 0;
    double weight = 0;
  };

  void FindScenes();
  void ListSampled(std::vector<Sampled*>& warm, std::vector<Sampled*>& cold);
  void Weigh();
  CauseSet FindPacingWaits() const;
  std::vector<double> Run(size_t index, absl::Span<const Effect> effects) const;
  double WeightedNs(size_t scene, absl::Span<const double> ends) const;
  double HostLeadNs(size_t scene, absl::Span<const double> ends) const;

  const Capture& capture_;
  std::vector<Scene> scenes_;
  std::vector<std::vector<Sampled>> sampled_;  // By scene.
  std::vector<double> unchanged_host_leads_ns_;
  CauseSet pacing_waits_ = {};
  double measured_ns_ = 0;  // These two are sums with the weights.
  double unchanged_ns_ = 0;
};

}  // namespace tbforge::profile
