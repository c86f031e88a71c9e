// Tracing Python's calls slows the host down, so a profile with stacks is not like one without.
#pragma once

#include <optional>

#include "compare/measurement.h"
#include "compare/rules.h"

namespace tbforge::compare {

class TracerDoubt {
 public:
  TracerDoubt(const StepStatistics& base, const StepStatistics& next) {
    if (base.has_python_stacks() == next.has_python_stacks()) return;
    direction_ = next.has_python_stacks() ? 1 : -1;
    const StepStatistics& traced = next.has_python_stacks() ? next : base;
    // Files of format versions 1 and 2 have no replay, and so no estimate.
    if (!traced.Figure("replay_error_percent")) return;
    most_us_ = kOverheadMargin *
               traced.Figure("profiler_overhead_us").value_or(Measurement()).value /
               traced.batches();
    is_negligible_ =
        *most_us_ < kNegligibleShare * traced.Mean("wall_us").value_or(Measurement()).value;
  }

  // Whether only one side has stacks.
  bool exists() const { return direction_ != 0; }
  // Whether that can sway a verdict.
  bool matters() const { return exists() && !is_negligible_; }
  // The most that the tracer may have added to a step, if the profile tells.
  std::optional<double> most_us() const { return most_us_; }

  // Turns the verdict on a time of the host, in one step, into what holds despite the tracer. That
  // may as well hide a change as feign one, so the answer is then never no.
  std::optional<bool> Weigh(const Change& change, bool is_significant) const {
    if (!matters()) return is_significant;
    const double slower_us = direction_ * change.delta();
    const bool is_beyond = slower_us < 0 || (most_us_ && slower_us > *most_us_);
    return is_significant && is_beyond ? std::optional(true) : std::nullopt;
  }

 private:
  // Of a step. Equal runs differ by more.
  static constexpr double kNegligibleShare = 0.01;

  int direction_ = 0;  // 1 if only the new side has stacks, and -1 if only the baseline has.
  std::optional<double> most_us_;
  bool is_negligible_ = false;
};

}  // namespace tbforge::compare
