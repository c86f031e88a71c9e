// Numbers that vary from step to step, and when two of them differ by more than chance.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "report/report.h"

namespace tbforge::compare {

struct Measurement {
  double value = 0;
  double variance = 0;  // Over steps; 0 if that is unknown.
  size_t samples = 1;
};

// How far apart the two values may lie by chance.
double Noise(const Measurement& base, const Measurement& next);

// What a change must exceed to be significant, besides the noise.
struct Threshold {
  double factor = 1;  // The larger value over the smaller.
  double floor = 0;   // Their difference.
};

struct Change {
  Measurement base;
  Measurement next;

  double delta() const { return next.value - base.value; }
  std::optional<double> percent() const;  // Of the base, unless that is 0.
  bool Exceeds(const Threshold& threshold) const;

  // "from 3.73 ms to 14.4 ms (+286%)"
  std::string Describe(Unit unit) const;
};

// A Report's steps, as its figures count them: those of the kind that takes most time (training
// rather than validation), each on its slowest host. The Report must outlive it.
class Profile {
 public:
  explicit Profile(const Report& report);

  const Report& report() const { return report_; }
  const std::string& step_name() const { return step_name_; }

  // What totals over the profile are divided by: the steps of all kinds and hosts, or else the
  // executions of a program. 0 if there are neither.
  size_t step_count() const { return step_count_; }

  // A figure, with the spread of the steps behind it. One slow step does not widen that.
  std::optional<Measurement> Figure(absl::string_view name) const;

  // The mean of a column of the `steps` table.
  std::optional<Measurement> Mean(absl::string_view column) const;

 private:
  std::vector<double> Values(absl::string_view column) const;

  const Report& report_;
  const Table* steps_;
  std::string step_name_;
  std::vector<size_t> rows_;
  size_t step_count_ = 0;
};

// Nothing unless both have the figure.
std::optional<Change> ChangeOfFigure(const Profile& base, const Profile& next,
                                     absl::string_view name);

}  // namespace tbforge::compare
