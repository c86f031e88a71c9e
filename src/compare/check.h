#pragma once

#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "compare/limits.h"
#include "report/report.h"

namespace tbforge::compare {

struct Limit {
  const LimitKind* kind = nullptr;
  double value = 0;
};

struct Baseline {
  absl::Span<const Report> reports;
  double max_regression_percent = 0;
};

// From best to worst.
enum class CheckResult : uint8_t { kPassed, kFailed, kUnanswered };

struct Verdict {
  CheckResult outcome = CheckResult::kPassed;
  Report report;
};

// Holds every source to every limit that its kind can answer. With neither limits nor a baseline,
// a finding of error severity fails. Input that was lost leaves the verdict unanswered.
Verdict Check(absl::Span<const Report> reports, absl::Span<const Limit> limits,
              const std::optional<Baseline>& baseline);

}  // namespace tbforge::compare
