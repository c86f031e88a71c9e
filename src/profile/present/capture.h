// What the topics of a Report have in common: hosts by name, and their steps side by side.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "profile/model/timeline.h"
#include "profile/totals.h"
#include "proto/profile_partial.pb.h"
#include "report/report.h"

namespace tbforge::profile {

struct Host {
  std::string name;  // Unique within the capture.
  const pb::HostProfile* profile = nullptr;
  // Of the marker or function that takes most time: training, not the evaluation in between.
  std::string main_step_name;

  // It only starts the work of other hosts, which have the devices.
  bool is_controller = false;

  // Only these steps feed figures and findings.
  bool Counts(const pb::StepTimes& step) const {
    return step.name() == main_step_name && !step.is_cut() && !is_controller;
  }
};

// One step of one host.
struct HostStep {
  const pb::StepTimes* times = nullptr;
  const Host* host = nullptr;
  int index = 0;  // Among the host's steps.
};

// One step as all hosts ran it.
struct JointStep {
  const pb::StepTimes* slowest = nullptr;  // The job goes at this host's pace.
  const Host* slowest_host = nullptr;
  std::vector<HostStep> members;
};

// The parts that a step's duration divides into.
struct StepPartKind {
  absl::string_view name;   // "input_wait"
  absl::string_view label;  // "waiting for input"
  int64_t (*ps)(const pb::StepTimes&);
};
extern const std::array<StepPartKind, 7> kStepParts;

// Those, and then the parts of the pause before the step: all that a step costs.
extern const std::array<StepPartKind, 9> kStepCosts;
inline int64_t CostPs(const pb::StepTimes& step) { return step.duration_ps() + step.gap_ps(); }

// What the step added to the wall time. Steps that overlap add less than they cost.
inline int64_t PeriodPs(const pb::StepTimes& step) {
  return std::min(step.wall_ps(), CostPs(step));
}

struct Capture {
  explicit Capture(const CaptureTotals& totals);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  absl::string_view main_step_name() const {
    return steps.empty() ? "" : absl::string_view(steps[0].slowest->name());
  }
  // The step at which values of the whole capture are plotted.
  int64_t first_step() const { return steps.empty() ? 0 : steps[0].slowest->number(); }
  // " on worker-1" if there are several hosts.
  std::string OnHost(const Host& host) const;

  absl::Span<const OpTotals> ops;
  absl::Span<const KernelTotals> kernels;
  const pb::ProfilePartial& measured;  // All the rest.
  std::deque<pb::HostProfile>
      renumbered;  // Copies of hosts, with the step numbers of their controller.
  std::vector<Host> hosts;
  std::vector<JointStep> steps;  // The main ones, in order.
  pb::HostProfile::StepOrigin step_origin = pb::HostProfile::NO_STEPS;
  std::optional<double> median_step_us;
  std::optional<double> mean_period_us;  // With every pause and stall.
  int64_t summed_steps = 0;    // How many steps, of all hosts, the ops' sums per step cover.
  bool has_step_calls = true;  // A Partial of format version 1 lacks OpTotals::step_calls.
  Framework framework = Framework::kUnknown;
  int64_t device_count = 0;  // Of those that did any work.
  bool has_device_ops = false;
  bool has_accelerators = false;
  // Of one device; unknown unless all that worked agree.
  std::optional<double> peak_flops_per_second;
  std::optional<double> peak_bytes_per_second;
};

inline bool IsWorkingDevice(const pb::DeviceTimes& device) {
  return device.compute_ps() > 0 && !device.is_helper_core();
}

// The mean over the hosts that have any.
double StepsPerHost(const Capture& capture);

// The median of `value` over the steps of the capture, or 0.
double MedianOverSteps(const Capture& capture,
                       absl::FunctionRef<double(const pb::StepTimes&)> value);
double SumOverSteps(const Capture& capture, absl::FunctionRef<double(const pb::StepTimes&)> value);

// Adds the figure if it is known.
void AddFigure(Report& report, absl::string_view name, absl::string_view label, Unit unit,
               std::optional<double> value, absl::string_view steps_column = "");

// Adds the first few of `findings`, which share a code, and counts the rest.
void AddFindings(Report& report, std::vector<Finding> findings);

}  // namespace tbforge::profile
